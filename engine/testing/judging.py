"""What a test expects, what the bot did, and where the two differ."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from engine.corpus import Pairs, Utterance
from engine.text import tokens

Fault = Literal["intent", "kind", "slots", "source", "words"]


@dataclass(frozen=True, slots=True)
class Expected:
    """What is left empty is not checked."""

    intent: str = ""
    kind: str = ""
    slots: Pairs = ()
    no_other_slots: bool = False
    source: str = ""  # a document's id
    words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: str
    intent: str = ""  # empty: none was acted on
    guess: str = ""  # the parser's best, even when declined
    confidence: float = 0.0  # of the guess
    slots: Pairs = ()
    sources: tuple[str, ...] = ()
    reply: str = ""
    faults: tuple[Fault, ...] = ()

    def judged(self, expected: Expected) -> "Outcome":
        return replace(self, faults=tuple(_faults(expected, self)))


def expected_of(intent: str | None, utterance: Utterance) -> Expected:
    if intent is None:
        return Expected(kind="fallback")
    return Expected(intent, slots=utterance.values, no_other_slots=True)


def holds(reply: str, words: str) -> bool:
    """As whole words in any case, so "20" is not found in "120"."""
    return _spaced(words) in _spaced(reply)


def _faults(expected: Expected, outcome: Outcome) -> Iterator[Fault]:
    if expected.intent and outcome.intent != expected.intent:
        yield "intent"
    if expected.kind and outcome.kind != expected.kind:
        yield "kind"
    wanted, found = _counted(expected.slots), _counted(outcome.slots)
    if wanted - found or (expected.no_other_slots and found - wanted):
        yield "slots"
    if expected.source and expected.source not in outcome.sources:
        yield "source"
    if not all(holds(outcome.reply, words) for words in expected.words):
        yield "words"


def _counted(slots: Pairs) -> Counter[tuple[str, str]]:
    return Counter((name, _spaced(value)) for name, value in slots)


def _spaced(text: str) -> str:
    return f" {' '.join(tokens.split(tokens.fold(text)))} "
