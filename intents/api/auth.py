from django.contrib.auth.models import User
from django.http import HttpRequest
from ninja.security import HttpBearer

from intents.services import tokens


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if found := tokens.find(token):
            request.user = found.user
        return found and found.user
