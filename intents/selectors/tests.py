"""A domain's tests: its saved conversations and its test-only utterances."""

from typing import NamedTuple

from intents.models import Domain, SavedTurn


class Question(NamedTuple):
    text: str
    source: str | None  # as a passage names it; None: any document will do
    words: tuple[str, ...]


def questions(domain: Domain) -> list[Question]:
    """The saved turns that a document must answer."""
    rows = domain.saved_turns.filter(kind=SavedTurn.Kind.DOCUMENT).values_list("text", "source", "words")
    return [Question(text, str(source) if source else None, tuple(words)) for text, source, words in rows]
