import logging
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from intents.errors import Conflict
from intents.models import Domain, Token
from intents.services import keys, wording

logger = logging.getLogger(__name__)

RESTORABLE = timedelta(minutes=10)


def create(user: User, *, name: str = "Command line", domain: Domain | None = None) -> str:
    """The secret, which cannot be read again. With a domain, the token can only chat with that one."""
    secret = f"studio_{keys.new()}"
    Token.objects.create(
        user=user, name=wording.name(name), domain=domain, digest=keys.digest(secret), ending=secret[-4:]
    )
    return secret


def working() -> QuerySet[Token]:
    return Token.objects.filter(revoked_at=None, user__is_active=True)


def find(secret: str) -> Token | None:
    return working().select_related("user").filter(digest=keys.digest(secret)).first()


def note_use(pk: int, used_on: date | None) -> None:
    if used_on != (today := timezone.now().date()):
        Token.objects.filter(pk=pk).update(used_on=today)


def revoke(token: Token, *, by: User) -> None:
    working().filter(pk=token.pk).update(revoked_at=timezone.now(), revoked_by=by)
    logger.info("%r revoked token %s.", str(by), token.pk)


def restore(token: Token, *, by: User) -> None:
    """Takes back a slip. Later on, or for anyone else, a revoked token stays revoked."""
    recent = Token.objects.filter(pk=token.pk, revoked_by=by, revoked_at__gt=timezone.now() - RESTORABLE)
    if not recent.update(revoked_at=None, revoked_by=None):
        raise Conflict("This can no longer be undone. Make a new token.", "too-late")
