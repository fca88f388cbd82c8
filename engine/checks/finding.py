"""A check asks one question of a corpus. Its id outlives any rewording."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from engine.corpus import Corpus, Pairs, Utterance

Severity = Literal["error", "warning"]

_QUOTED_CHARACTERS = 80


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    severity: Severity
    intent: str | None  # None: the domain itself, or its out-of-scope examples
    field: str  # as `Intent` or `Corpus` names it
    message: str
    fix: str
    about: str = ""  # the utterance, reply or name in question, whole, so that a page can link to it
    details: Pairs = ()  # what else a fix needs, such as the other intent

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "details": dict(self.details)}


class Flaw(NamedTuple):
    """A finding, less what its check already knows."""

    intent: str | None
    field: str
    message: str
    fix: str
    about: str = ""
    details: Pairs = ()


Question = Callable[[Corpus], Iterator[Flaw]]


@dataclass(frozen=True, slots=True)
class Check:
    id: str
    severity: Severity
    question: Question

    def __call__(self, corpus: Corpus) -> Iterator[Finding]:
        return (Finding(self.id, self.severity, *flaw) for flaw in self.question(corpus))


def check(check_id: str, severity: Severity) -> Callable[[Question], Check]:
    return lambda question: Check(check_id, severity, question)


def quote(text: str) -> str:
    """On one line, and short enough for a message."""
    shown = " ".join(text[:_QUOTED_CHARACTERS].split())
    return f"“{shown}…”" if len(text) > _QUOTED_CHARACTERS else f"“{shown}”"


def all_utterances(corpus: Corpus) -> Iterator[tuple[str | None, str, Utterance]]:
    """Each with its intent and its field, out-of-scope examples included."""
    for intent in corpus.intents:
        for utterance in intent.utterances:
            yield intent.name, "utterances", utterance
    for utterance in corpus.out_of_scope:
        yield None, "out_of_scope", utterance


def home(intent: str | None) -> str:
    return "the out-of-scope examples" if intent is None else quote(intent)


def twin(intent: str | None, utterance: Utterance) -> Pairs:
    """The details of a finding about two utterances: where the other one is. No intent: out of scope."""
    return ("other_intent", intent or ""), ("other_text", utterance.text)
