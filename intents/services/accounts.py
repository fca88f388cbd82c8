"""Reset links, and suspending an account."""

import logging
from datetime import timedelta

import axes.utils
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from intents import access
from intents.errors import Conflict, Refused
from intents.models import Domain, PasswordReset, Role
from intents.services import keys, people

logger = logging.getLogger(__name__)

RESET_LIFE = timedelta(days=1)


def start_reset(user: User, *, by: User | None) -> str:
    """The key of a link that replaces any earlier one. Without `by`, it comes from the command line."""
    if not _may_reset(by, user):
        raise PermissionDenied(f"Only the studio’s administrator can make a reset link for {user}.")
    key = keys.new()
    values = {"by": by, "digest": keys.digest(key), "expires_at": timezone.now() + RESET_LIFE}
    PasswordReset.objects.update_or_create(user=user, defaults=values)
    logger.info("%r made a reset link for %r.", str(by or "The command line"), str(user))
    return key


def find_reset(key: str) -> PasswordReset | None:
    """Asks again whether its maker may: the account may have come to reach further since."""
    unspent = PasswordReset.objects.filter(digest=keys.digest(key), expires_at__gt=timezone.now())
    reset = unspent.select_related("user", "by").first()
    return reset if reset and _may_reset(reset.by, reset.user) else None


@transaction.atomic
def finish_reset(reset: PasswordReset, *, password: str) -> None:
    """Also ends what an intruder may have kept: sessions, and tokens that do more than chat."""
    if not PasswordReset.objects.filter(digest=reset.digest).delete()[0]:
        raise Conflict("This link was used a moment ago. Ask for a new one.", "spent")
    set_password(reset.user, password)
    reset.user.tokens.filter(domain=None).delete()
    axes.utils.reset(username=reset.user.username)


@transaction.atomic
def set_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    PasswordReset.objects.filter(user=user).delete()
    logger.info("The password of %r was changed.", str(user))


@transaction.atomic
def suspend(user: User, *, by: User) -> list[Domain]:
    """Stops their sign-ins, tokens and links. `by` inherits the domains that would have no owner left."""
    if user.is_superuser:
        raise Refused("An administrator cannot be suspended.")
    User.objects.filter(pk=user.pk).update(is_active=False)
    inherited = []
    for domain in Domain.objects.filter(memberships__user=user, memberships__role=Role.OWNER).order_by("pk"):
        with domain.locked():
            if not people.owners(domain).exists():
                domain.memberships.update_or_create(user=by, defaults={"role": Role.OWNER})
                inherited.append(domain)
    logger.info("%r suspended %r.", str(by), str(user))
    return inherited


def reinstate(user: User, *, by: User) -> None:
    User.objects.filter(pk=user.pk).update(is_active=True)
    logger.info("%r reinstated %r.", str(by), str(user))


def _may_reset(by: User | None, user: User) -> bool:
    return user.is_active if by is None else access.resettable(by).filter(pk=user.pk).exists()
