"""The secrets of tokens and links. The database holds only their digests."""

import hashlib
import secrets


def new() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    # A secret is random and long, so a quick hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
