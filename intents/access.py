"""Who may see what. One call fetches and authorises: 404 for a stranger, 403 for too low a role."""

from datetime import timedelta
from typing import Any, TypeVar

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import F, Model, Q, QuerySet
from django.http import Http404
from django.utils import timezone

from intents.models import Change, Conversation, Domain, Membership, Reply, Role, Slot, Token, Turn
from intents.models.sharing import Sharing

Visitor = AbstractBaseUser | AnonymousUser
M = TypeVar("M", bound=Model)

RESTORABLE = timedelta(days=30)  # how long a deleted domain is kept
NO_SUCH_DOMAIN = "There is no such domain, or you are not a member of it."

_WAY_TO_DOMAIN: dict[type[Model], str] = {
    Slot: "intent__domain",
    Reply: "intent__domain",
}


def domains(user: Visitor) -> QuerySet[Domain]:
    """The user's domains, each with its `role`."""
    mine = Domain.objects.filter(memberships__user=user.pk or 0, deleted_at=None)
    return mine.annotate(role=F("memberships__role"))  # type: ignore[no-redef]


def deleted_domains(user: Visitor) -> QuerySet[Domain]:
    """Those that the user may still restore."""
    owned = Domain.objects.filter(memberships__user=user.pk or 0, memberships__role=Role.OWNER)
    return owned.filter(deleted_at__gt=timezone.now() - RESTORABLE).order_by("-deleted_at")


def get_domain(user: Visitor, slug: str, need: Role = Role.VIEWER) -> Domain:
    found = slug.isascii() and slug.isprintable() and domains(user).filter(slug=slug).order_by()
    if not found:
        raise Http404(NO_SUCH_DOMAIN)
    _require(found[0], need)
    return found[0]


def get(user: Visitor, model: type[M], pk: object, need: Role = Role.VIEWER, *, within: str = "") -> M:
    """Anything that belongs to a domain: with `within`, to that slug's. `domain` is loaded, with `role`."""
    row = _find(user, model, pk)
    if within and row.domain.slug != within:
        raise Http404("It belongs to another domain.")
    if row.domain.deleted_at:
        raise Http404("Its domain was deleted.")
    talk = row.conversation if isinstance(row, Turn) else row
    if isinstance(talk, Conversation) and not (talk.is_listed or talk.is_test_chat_of(user.pk)):
        raise Http404("It is not in the logs.")  # only kept for the bot, while it lasts
    _require(row.domain, need)
    return row


def get_change(user: Visitor, pk: object) -> Change:
    """A change that the user may undo. Of a deleted domain's changes, only an owner's can be."""
    change = _find(user, Change, pk)
    _require(change.domain, Role.OWNER if change.domain.deleted_at else Role(change.role))
    if change.domain.deleted_at and change.domain not in deleted_domains(user):
        raise Http404("Its domain was deleted.")
    return change


def get_sharing(key: str) -> Sharing | None:
    """What a public address opens. Its key is all that a visitor has to show."""
    return Sharing.objects.select_related("domain").filter(key=key, domain__deleted_at=None).first()


def get_token(user: User, pk: int) -> Token:
    """The user's own, or one that chats with a domain that they own."""
    owned = domains(user).filter(role=Role.OWNER).values("pk")  # type: ignore[misc]
    if token := Token.objects.filter(Q(user=user) | Q(domain__in=owned), pk=pk).first():
        return token
    raise Http404("There is no such token.")


def accounts(user: User) -> QuerySet[User]:
    """Every account, for the administrator."""
    if not user.is_superuser:
        raise PermissionDenied("Only the studio’s administrator manages accounts.")
    return User.objects.order_by("username")


def resettable(by: User) -> QuerySet[User]:
    """Whose password `by` may reset. Whoever makes a link can use it, so it must open nothing new to them."""
    others = User.objects.filter(is_active=True).exclude(pk=by.pk)
    if not by.is_active:
        return others.none()
    if by.is_superuser:
        return others
    owned = by.memberships.filter(role=Role.OWNER).values("domain")  # deleted ones too: they can come back
    inside, outside = (
        Membership.objects.filter(domain__in=owned),
        Membership.objects.exclude(domain__in=owned),
    )
    return others.filter(is_superuser=False, pk__in=inside.values("user")).exclude(
        pk__in=outside.values("user")
    )


def _find(user: Visitor, model: type[Model], pk: object) -> Any:
    way = _WAY_TO_DOMAIN.get(model, "domain")
    mine = model._default_manager.filter(**{f"{way}__memberships__user": user.pk or 0})
    try:
        row: Any = mine.select_related(way).annotate(member_role=F(f"{way}__memberships__role")).get(pk=pk)
    except (model.DoesNotExist, ValidationError, ValueError):  # type: ignore[attr-defined]
        raise Http404(f"There is no such {model._meta.verbose_name}.") from None
    row.domain.role = row.member_role
    return row


def _require(domain: Domain, need: Role) -> None:
    if domain.role < need:
        raise PermissionDenied(f"This needs the {need.label.lower()} role in {domain.name}.")
