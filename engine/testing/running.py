"""Runs test-only utterances through a bot's parser, and saved conversations through all of it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, Protocol

from engine.actions.runner import said
from engine.bundle import Bundle
from engine.corpus import Utterance
from engine.results import Parse, Turn
from engine.testing.judging import Expected, Outcome, expected_of
from engine.testing.names import Names
from engine.testing.rehearsal import Rehearsal

# An utterance has no day of its own, and whether words are a date can depend on the day.
_ANY_DAY = date(2024, 1, 10)
_SAME_NAMES = Names()


class Line(Protocol):
    """One turn of a saved conversation."""

    @property
    def text(self) -> str: ...
    @property
    def day(self) -> date: ...
    @property
    def expected(self) -> Expected: ...


class Tester:
    def __init__(self, bundle: Bundle | None, *, names: Names = _SAME_NAMES, **options: Any) -> None:
        """`options` are a `Bot`'s. Of its `actions`, only the questions that they ask are used."""
        self._bundle, self._names, self._options = bundle, names, options

    def conversation(self, lines: Iterable[Line]) -> Iterator[Outcome]:
        state = None
        for line in lines:
            turn = self._bot(line.day).respond(state, line.text, payloads=True)
            state = turn.state
            yield self._of_turn(turn).judged(line.expected)

    def utterances(self, labelled: Sequence[tuple[str | None, Utterance]]) -> list[Outcome]:
        """Each must get its intent and exactly its tags. Without an intent it must be declined."""
        bot = self._bot(_ANY_DAY)
        parses: Sequence[Parse | None] = [None] * len(labelled)
        if bot.has_parser:
            parses = bot.parse_many([utterance.text for _, utterance in labelled])
        outcomes = []
        for (intent, utterance), parse in zip(labelled, parses, strict=True):
            if parse and (barred := self._barred(bot, intent, utterance.previous_intent)):
                parse = bot.parse(utterance.text, without=barred)
            outcomes.append(self._of_parse(parse).judged(expected_of(intent, utterance)))
        return outcomes

    def _bot(self, day: date) -> Rehearsal:
        return Rehearsal(self._bundle, today=day, **self._options)

    def _barred(self, bot: Rehearsal, intent: str | None, previous: str | None) -> list[str]:
        """An utterance that names nothing before it is said where its own intent is allowed."""
        today = self._names.intent
        return [
            other.name
            for other in bot.knowledge.restricted
            if previous not in set(map(today, other.only_after)) and (previous or today(other.name) != intent)
        ]

    def _of_parse(self, parse: Parse | None) -> Outcome:
        if parse is None:
            return Outcome("fallback")
        guess = self._names.intent(parse.intent)
        if not parse.in_scope:
            return Outcome("fallback", guess=guess, confidence=parse.confidence)
        slots = tuple((self._names.slot(guess, slot.name), slot.value) for slot in parse.slots)
        return Outcome("reply", guess, guess, parse.confidence, slots)

    def _of_turn(self, turn: Turn) -> Outcome:
        intent = self._names.intent(turn.intent or "")
        return Outcome(
            kind=turn.kind,
            intent=intent,
            guess=self._names.intent(turn.parse.intent) if turn.parse else "",
            confidence=turn.parse.confidence if turn.parse else 0.0,
            slots=tuple((self._names.slot(intent, name), said(value)) for name, value in turn.slots.items()),
            sources=tuple(passage.source for passage in turn.passages),
            reply=turn.reply,
        )
