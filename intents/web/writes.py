"""Writes are POSTs that answer in JSON, which static/js/page.js follows."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from engine import limits
from engine.errors import EngineError
from engine.results import Json
from intents.errors import Refused
from intents.models import Change, Row


class StaleField(Exception):
    """The page showed another value than the one that is stored."""

    def __init__(self, stored: str) -> None:
        self.stored = stored


def write(view: Callable[..., Json | None]) -> Callable[..., HttpResponse]:
    """The view may return a `message`, an `undo` address, a `location` to go to and an id to `focus`."""

    @login_required
    @require_POST
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return JsonResponse(view(request, **arguments) or {})
        except StaleField as stale:
            error = "This was changed in another tab or by someone else, and now reads:"
            return JsonResponse({"error": error, "stored": stale.stored}, status=409)
        except ValidationError as error:
            return JsonResponse({"error": " ".join(error.messages)}, status=400)
        except EngineError as error:
            return JsonResponse({"error": str(error)}, status=getattr(error, "status", 400))

    return answer


def undoable(change: Change | None, message: str = "") -> Json:
    if not change:
        return {}
    return {"message": message or f"{change.summary}.", "undo": reverse("undo", args=[change.pk])}


def edited(request: HttpRequest, row: Row, fields: Mapping[str, forms.Field]) -> dict[str, Any]:
    """The one field that an <auto-field> sent. Two people can edit different fields of a row at once."""
    address = request.POST.get("field", "")
    name, _, key = address.partition(":")
    field = fields.get(name)
    if not field or bool(key) != isinstance(field, Pairs):
        raise Refused("This cannot be changed here. Reload the page.")
    typed = request.POST.get("value", "")
    if isinstance(field, Chips):
        if "remove" in request.POST:
            return {name: [one for one in getattr(row, name) if not same(one, typed)]}
        return {name: list(dict.fromkeys([*getattr(row, name), field.clean(typed)]))}
    stored = shown(row, address)
    if not (same(stored, request.POST.get("was", "")) or same(stored, typed)):
        raise StaleField(stored)
    value = field.clean(typed)
    if key:
        pairs = dict(getattr(row, name)) | {key: value}
        return {name: [[one, said] for one, said in pairs.items() if said or one != key]}
    return {name: value}


def shown(row: Row, address: str) -> str:
    """A field as its control holds it. `samples:city` addresses one value in a field of pairs."""
    name, _, key = address.partition(":")
    return as_text(dict(getattr(row, name)).get(key) if key else getattr(row, name))


def same(one: str, other: str) -> bool:
    """Apart from spacing, which browsers and services both tidy."""
    return one.split() == other.split()


def as_text(value: object) -> str:
    """A stored value as its control holds it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return ", ".join(value)
    return "" if value is None else str(value)


class Names(forms.CharField):
    """A list, typed with commas."""

    def clean(self, value: Any) -> list[str]:
        names = (name.strip() for name in super().clean(value).split(","))
        return list(dict.fromkeys(filter(None, names)))


class Chips(forms.CharField):
    """A list that gains or loses one entry at a time, so that two people's edits never collide."""


class Pairs(forms.CharField):
    """Named values, of which each has a control of its own. An empty one is dropped."""


def optional() -> forms.CharField:
    return forms.CharField(required=False, empty_value=None, max_length=limits.NAME_CHARACTERS)


def text(limit: int | None = None) -> forms.CharField:
    """Whether it may be empty is the service's to say."""
    return forms.CharField(required=False, max_length=limit)


def switch() -> forms.BooleanField:
    return forms.BooleanField(required=False)
