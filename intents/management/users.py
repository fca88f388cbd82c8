from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import DatabaseError
from django.urls import reverse
from sesame.utils import get_query_string

from intents.services import accounts


def named(username: str) -> User:
    try:
        return User.objects.get(username=username, is_active=True)
    except User.DoesNotExist:
        raise CommandError(f"There is no user named “{username}”. The first one is “admin”.") from None
    except DatabaseError as error:
        raise CommandError(
            f"The database is not ready ({error}). Start the studio once, with “up”."
        ) from None


def sign_in_link(user: User, url: str) -> str:
    return url.rstrip("/") + reverse("sign-in-link") + get_query_string(user)


def reset_link(user: User, url: str) -> str:
    return url.rstrip("/") + reverse("reset-password", query={"key": accounts.start_reset(user, by=None)})
