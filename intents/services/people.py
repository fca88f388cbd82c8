"""A domain's members. Whatever happens here, it keeps an owner who can sign in."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.core import signing
from django.db.models import QuerySet

from intents.errors import Conflict, Refused
from intents.models import Domain, Membership, Role

logger = logging.getLogger(__name__)

_UNDO_SECONDS = 600


def owners(domain: Domain) -> QuerySet[Membership]:
    return domain.memberships.filter(role=Role.OWNER, user__is_active=True)


def set_role(member: Membership, role: Role, *, by: User) -> None:
    with _changing(member.domain, by):
        _row(member).update(role=role)
    logger.info("%r made %r %s of %s.", str(by), str(member.user), role.name.lower(), member.domain.slug)


def hand_over(member: Membership, *, by: User) -> None:
    """Makes the member an owner and `by` an editor, in one step."""
    if member.user == by:
        raise Refused("You own this domain already. Choose someone else.")
    with _changing(member.domain, by):
        _row(member).update(role=Role.OWNER)
        member.domain.memberships.filter(user=by).update(role=Role.EDITOR)
    logger.info("%r handed %s over to %r.", str(by), member.domain.slug, str(member.user))


def remove(member: Membership, *, by: User) -> str:
    """A signed receipt, which `readmit` takes for a few minutes."""
    with _changing(member.domain, by):
        _row(member).delete()
    logger.info("%r removed %r from %s.", str(by), str(member.user), member.domain.slug)
    return signing.dumps([member.user_id, member.role], salt=_salt(member.domain, by))


def readmit(domain: Domain, receipt: str, *, by: User) -> None:
    try:
        user, role = signing.loads(receipt, salt=_salt(domain, by), max_age=_UNDO_SECONDS)
    except signing.BadSignature:
        raise Conflict("This can no longer be undone. Invite them again.", "too-late") from None
    with _changing(domain, by):
        domain.memberships.get_or_create(user_id=user, defaults={"role": role})


def leave(domain: Domain, *, by: User) -> None:
    with domain.locked():
        domain.memberships.filter(user=by).delete()
        _require_an_owner(domain)
    logger.info("%r left %s.", str(by), domain.slug)


@contextmanager
def _changing(domain: Domain, by: User) -> Iterator[None]:
    """Checks again under the lock, since two owners can remove each other at the same moment."""
    with domain.locked():
        if not owners(domain).filter(user=by).exists():
            raise Conflict("You are no longer an owner of this domain. Reload the page.", "not-owner")
        yield
        _require_an_owner(domain)


def _require_an_owner(domain: Domain) -> None:
    if not owners(domain).exists():
        message = f"{domain} would be left without an owner. Make someone else an owner first."
        raise Conflict(message, "last-owner")


def _row(member: Membership) -> QuerySet[Membership]:
    return Membership.objects.filter(pk=member.pk)


def _salt(domain: Domain, by: User) -> str:
    return f"removed-member:{domain.pk}:{by.pk}"
