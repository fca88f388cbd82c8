"""What the editing services ask of any text that an author types, and how they quote it."""

from django.utils.text import Truncator

from engine import limits
from intents.errors import Refused


def checked(text: str, *, what: str, limit: int, field: str | None = None) -> str:
    """The text without the spaces around it. `what` starts a sentence: "An utterance"."""
    text = text.strip()
    if not text:
        raise Refused(f"{what} cannot be empty. Type some words.", "empty", field=field)
    if len(text) > limit:
        cause = f"{what} can have at most {limit:,} characters, but {quoted(text)} has {len(text):,}."
        raise Refused(f"{cause} Shorten it.", "too-long", field=field)
    return text


def name(text: str) -> str:
    return checked(" ".join(text.split()), what="A name", limit=limits.NAME_CHARACTERS, field="name")


def quoted(text: str) -> str:
    return f"“{Truncator(text).chars(40)}”"
