"""A call takes only a token with full reach, unless its router says that chat tokens will do."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import APIKeyQuery, HttpBearer

from intents import access
from intents.models import Token
from intents.services import chat_access, throttling, tokens
from intents.services.chat_access import Grant

# For each token, in each web process. They stop a runaway script, and lie well above any real use.
CHAT_CALLS_A_MINUTE = 120_000
OTHER_CALLS_A_MINUTE = 30_000


class Bearer(HttpBearer):
    openapi_description = "A token that does all that its user can."

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        if found := tokens.find(token):
            throttling.check(f"calls:{found.pk}", per_minute=OTHER_CALLS_A_MINUTE)
            if found.domain_id:
                raise PermissionDenied("This token can only chat. Make one that does all that you can.")
            tokens.note_use(found.pk, found.used_on)
            request.user = found.user
        return found


class ChatBearer(HttpBearer):
    openapi_description = "Any token, also one that only chats."

    def authenticate(self, request: HttpRequest, token: str) -> Grant | None:
        return _grant(request, token)


class ChatQuery(APIKeyQuery):
    param_name = "token"
    openapi_description = "A token that only chats."

    def authenticate(self, request: HttpRequest, key: str | None) -> Grant | None:
        found = _grant(request, key) if key else None
        if found and not found.chat_only:
            raise AuthenticationError(
                message="Addresses get copied and logged, so ?token= takes only a token that is limited to "
                "chatting. Send this one in the header “Authorization: Bearer TOKEN”."
            )
        return found


def grant(request: HttpRequest) -> Grant:
    """What ChatBearer or ChatQuery found."""
    authenticated: Any = request
    return authenticated.auth


def _grant(request: HttpRequest, secret: str) -> Grant | None:
    assert request.resolver_match
    if found := chat_access.find(secret, request.resolver_match.kwargs["slug"]):
        throttling.check(f"chat:{found.token_id}", per_minute=CHAT_CALLS_A_MINUTE)
        return found
    token = tokens.find(secret)
    if token is None:
        return None
    if token.domain and token.domain.slug != request.resolver_match.kwargs["slug"]:
        raise PermissionDenied("This token can only chat with another domain.")
    raise Http404(access.NO_SUCH_DOMAIN)
