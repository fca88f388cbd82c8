"""The generator's two inputs: what to say (the dialogue act vector) and what surrounds it (the context)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.corpus import Intent, Outcome, Pairs
from engine.inference.context import Context
from engine.inference.runtime import Array
from engine.text import tokens

TOPIC_LENGTH = 6.0  # at most; a much shorter vector is drowned out by the other inputs


@dataclass(frozen=True, slots=True)
class Frame:
    """What one reply must express."""

    slots: frozenset[str]
    conditions: frozenset[tuple[str, str]]  # folded
    failed: bool


def folded(conditions: Pairs) -> frozenset[tuple[str, str]]:
    return frozenset((slot, tokens.fold(value)) for slot, value in conditions)


def is_failure(outcome: Outcome | None) -> bool:
    return outcome == "failure"


def bits(frame: Frame, intent: Intent) -> list[str]:
    return [
        f"intent {intent.name}",
        f"act {intent.dialogue_act}",
        *sorted(f"slot {slot}" for slot in frame.slots),
        *sorted(f"if {slot}={value}" for slot, value in frame.conditions),
        *(["failed"] if frame.failed else []),
    ]


def words(text: str) -> list[str]:
    return tokens.split(tokens.fold(text))


class Vectoriser:
    def __init__(
        self, bits: Sequence[str], previous: Sequence[str], words: Sequence[str], topics: Array
    ) -> None:
        """`topics` has a PPMI/SVD embedding for each of `words`."""
        self._bits, self._previous, self._words = (
            {name: number for number, name in enumerate(names)} for names in (bits, previous, words)
        )
        self._topics = topics

    def act(self, bits: Iterable[str]) -> Array:
        vector = np.zeros(len(self._bits), np.float32)
        vector[[self._bits[bit] for bit in bits if bit in self._bits]] = 1
        return vector

    def context(self, context: Context) -> Array:
        return self.context_of(context.previous_intent, self.word_numbers(" ".join(context.texts)))

    def word_numbers(self, text: str) -> list[int]:
        return [self._words[word] for word in words(text) if word in self._words]

    def context_of(self, previous_intent: str | None, word_numbers: Sequence[int]) -> Array:
        """A bit for the previous intent, then the direction of the words' embeddings."""
        vector = np.zeros(len(self._previous) + self._topics.shape[1], np.float32)
        if previous_intent in self._previous:
            vector[self._previous[previous_intent]] = 1
        if word_numbers:
            topic = self._topics[word_numbers].sum(axis=0)
            vector[len(self._previous) :] = TOPIC_LENGTH * topic / max(1.0, float(np.sqrt(topic @ topic)))
        return vector
