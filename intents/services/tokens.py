import hashlib
import secrets

from django.contrib.auth.models import User

from intents.models import Token


def create(user: User) -> str:
    """The secret, which cannot be read again."""
    secret = f"studio_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=_digest(secret))
    return secret


def user_of(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


def _digest(secret: str) -> str:
    # The secret is random and long, so a quick hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
