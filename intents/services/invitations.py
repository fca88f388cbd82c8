"""An invitation is the only way into a domain, so nobody becomes a member without agreeing to it."""

import logging
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.utils import timezone

from intents.errors import Conflict
from intents.models import Domain, Invitation, Role
from intents.services import keys, wording

logger = logging.getLogger(__name__)

LIFE = timedelta(days=7)


def create(domain: Domain, *, role: Role, note: str = "", by: User) -> str:
    """The key of the link, which cannot be read again."""
    key, now = keys.new(), timezone.now()
    note = note.strip() and wording.name(note)
    domain.invitations.filter(expires_at__lte=now).delete()
    domain.invitations.create(role=role, note=note, by=by, digest=keys.digest(key), expires_at=now + LIFE)
    return key


def standing() -> QuerySet[Invitation]:
    """A link lapses when its maker stops being an owner, or they could let themselves back in with it."""
    return Invitation.objects.select_related("domain", "by").filter(
        expires_at__gt=timezone.now(),
        domain__deleted_at=None,
        by__is_active=True,
        domain__memberships__user=F("by"),
        domain__memberships__role=Role.OWNER,
    )


def find(key: str) -> Invitation | None:
    return standing().filter(digest=keys.digest(key)).first()


def withdraw(invitation: Invitation) -> None:
    invitation.delete()


def accept(invitation: Invitation, user: User) -> None:
    """Saves `user` too, if they are new. A member's role is never lowered."""
    domain = invitation.domain
    with domain.locked():
        if not standing().filter(pk=invitation.pk).exists():
            raise Conflict("This invitation was used a moment ago. Ask for a new one.", "spent")
        Invitation.objects.filter(pk=invitation.pk).delete()
        if not user.pk:
            user.save()
        domain.memberships.get_or_create(user=user, defaults={"role": invitation.role})
        domain.memberships.filter(user=user, role__lt=invitation.role).update(role=invitation.role)
    logger.info("%r joined %s, invited by %r.", str(user), domain.slug, str(invitation.by))
