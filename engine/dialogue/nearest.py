"""The training utterances that a message is most like, for "Why this answer"."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz import fuzz, process

from engine.text import tokens

if TYPE_CHECKING:
    from engine.bundle import Bundle

_READ = 100  # of each intent's utterances
_ALIKE = 70  # percent


class Neighbour(NamedTuple):
    text: str
    intent: str
    similarity: float  # from 0 to 1


def nearest(
    bundle: "Bundle", text: str, intents: Iterable[str], count: int, stems_of: Callable[[str], set[str]]
) -> list[Neighbour]:
    """By spelling, among those that share a word of substance or are spelt nearly alike."""
    stems = stems_of(text)
    found = [
        Neighbour(utterance, intent, round(score / 100, 3))
        for intent in intents
        for utterance, score, _ in process.extract(
            text, bundle.utterances(intent), scorer=fuzz.token_sort_ratio, processor=tokens.gist, limit=_READ
        )
        if score >= _ALIKE or stems & stems_of(utterance)
    ]
    return sorted(found, key=lambda neighbour: -neighbour.similarity)[:count]
