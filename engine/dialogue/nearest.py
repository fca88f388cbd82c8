"""The training utterances that a message is most like, for "Why this answer"."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz import fuzz, process

from engine.text import tokens

if TYPE_CHECKING:
    from engine.bundle import Bundle


class Neighbour(NamedTuple):
    text: str
    intent: str
    similarity: float  # from 0 to 1


def nearest(bundle: "Bundle", text: str, intents: Iterable[str], count: int) -> list[Neighbour]:
    found = [
        Neighbour(utterance, intent, round(score / 100, 3))
        for intent in intents
        for utterance, score, _ in process.extract(
            text, bundle.utterances(intent), scorer=fuzz.token_sort_ratio, processor=tokens.gist, limit=count
        )
        if score
    ]
    return sorted(found, key=lambda neighbour: -neighbour.similarity)[:count]
