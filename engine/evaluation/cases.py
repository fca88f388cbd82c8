"""What models are asked, what they may learn from, and what they answer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.corpus import Corpus, Pairs, Utterance
from engine.text import tokens


class Case(NamedTuple):
    intent: str | None  # None: out of scope
    utterance: Utterance

    @property
    def text(self) -> str:
        return self.utterance.text

    @property
    def frame(self) -> str:
        """Its text with each slot's name in place of the value."""
        text = self.text
        for span in reversed(self.utterance.spans):
            text = f"{text[: span.start]} {span.slot} {text[span.end :]}"
        return text


class Question(NamedTuple):
    text: str
    source: str = ""  # the id of the document that answers it, if that matters
    words: Sequence[str] = ()  # what the passage must hold


class Split(NamedTuple):
    corpus: Corpus  # to learn from
    held_out: list[Case]
    groups: Sequence[str] = ()  # for each of those, a name that its near-duplicates share


class Outcome(NamedTuple):
    case: Case
    guess: str
    confidence: float = 0.0
    own_confidence: float = 0.0  # in the case's own intent
    slots: Pairs = ()

    @property
    def right(self) -> bool:
        return self.guess == self.case.intent


class Trial(NamedTuple):
    """One model on one split."""

    outcomes: list[Outcome]
    train_seconds: float  # of processor time, which other work on the machine does not change
    threshold: float = 0.0


def of(corpus: Corpus, *, test_only_too: bool = False) -> list[Case]:
    homes = [*((intent.name, intent.utterances) for intent in corpus.intents), (None, corpus.out_of_scope)]
    return [
        Case(name, utterance)
        for name, utterances in homes
        for utterance in utterances
        if (test_only_too or not utterance.test_only) and tokens.has_token(utterance.text)
    ]


def as_corpus(corpus: Corpus, cases: Iterable[Case]) -> Corpus:
    """The corpus with only these utterances, and without its replies."""
    kept = defaultdict(list)
    for case in cases:
        kept[case.intent].append(case.utterance)
    intents = tuple(replace(i, utterances=tuple(kept[i.name]), replies=()) for i in corpus.intents)
    return replace(corpus, intents=intents, out_of_scope=tuple(kept[None]))


def barred(split: Split) -> Sequence[frozenset[str]]:
    """For each held-out case, the intents that a conversation would not allow where it is said."""
    after = {intent.name: intent.only_after for intent in split.corpus.intents if intent.only_after}
    previous = [
        case.utterance.previous_intent or after.get(case.intent or "", ("",))[0] for case in split.held_out
    ]
    ruled_out = {
        one: frozenset(n for n, allowed in after.items() if one not in allowed) for one in set(previous)
    }
    return [ruled_out[one] - {case.intent} for one, case in zip(previous, split.held_out, strict=True)]


def words(text: str) -> list[str]:
    return tokens.split(tokens.gist(text))
