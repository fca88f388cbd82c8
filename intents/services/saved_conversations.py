"""Saved conversations: kept from a chat, or typed by hand."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from textwrap import shorten
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.text import Truncator

from engine import limits
from engine.actions.runner import said
from engine.errors import BundleError
from engine.testing.judging import Outcome, holds
from intents import history
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import (
    Change,
    Conversation,
    Domain,
    Intent,
    ModelVersion,
    SavedConversation,
    SavedTurn,
    Slot,
    Source,
    Turn,
)
from intents.models.tests import MOST_TURNS, MOST_WORDS
from intents.selectors import renames, versions
from intents.services import indexes, intents, trials, wording

_TITLE_CHARACTERS = 80
_PASSAGE_CHARACTERS = 120  # enough to tell a passage from the others of its document


def keep(conversation: Conversation, *, by: Visitor) -> tuple[SavedConversation, Change | None]:
    """Each turn must go as it went, except those that got a thumb down: the author says what they should."""
    domain = conversation.domain
    turns = _within_limit(list(conversation.turns.all()[: MOST_TURNS + 1]))
    saved = [_unchecked(domain, turn) for turn in turns]
    for row, turn, outcome in zip(saved, turns, _outcomes(domain, turns), strict=True):
        if turn.thumb >= 0:
            _expect(row, outcome)
    return _store(domain, saved, about=saved[0], by=by)


def keep_turn(
    turn: Turn, *, intent: Intent | None = None, source: Source | None = None, passage: str = "", by: Visitor
) -> Change:
    """With the turns before it, which only set the scene. It must get the intent, or else the passage."""
    domain = turn.domain
    turns = _within_limit(list(turn.conversation.turns.filter(pk__lte=turn.pk)[: MOST_TURNS + 1]))
    saved = [_unchecked(domain, one) for one in turns]
    (outcome,) = _outcomes(domain, [turn])
    if source:
        _expect(saved[-1], Outcome("document", sources=(str(source.pk),), reply=passage))
    elif intent and intent.name == outcome.intent and turn.thumb >= 0:
        _expect(saved[-1], outcome)
    elif intent:
        saved[-1].intent = intent.name
    _, change = _store(domain, saved, about=saved[-1], by=by)
    if not change:
        raise Conflict(f"{wording.quoted(turn.text)} is already a test.", "already-there")
    return change


def start(domain: Domain, *, text: str, by: Visitor) -> SavedConversation:
    turn = SavedTurn(domain=domain, text=_message(text), day=_day(domain, timezone.now()))
    _expect_what_it_does(domain, [turn])
    conversation = SavedConversation(domain=domain, title=_title(turn))
    with history.record(
        domain, by=by, summary=f"Added the test {wording.quoted(conversation.title)}"
    ) as change:
        change.save(conversation)
        turn.conversation = conversation
        change.save(turn)
    return conversation


def add_turn(conversation: SavedConversation, *, text: str, by: Visitor) -> Change | None:
    domain, earlier = conversation.domain, list(conversation.turns.all())
    day = earlier[-1].day if earlier else _day(domain, timezone.now())
    turn = SavedTurn(domain=domain, conversation=conversation, text=_message(text), day=day)
    _expect_what_it_does(domain, _within_limit([*earlier, turn]))
    with history.record(domain, by=by, summary=f"Added {wording.quoted(turn.text)} to a test") as change:
        if not domain.saved_conversations.filter(pk=conversation.pk).exists():
            raise Conflict("This test was deleted meanwhile.", "later-work")
        change.save(turn)
    return change.entry


def rename(conversation: SavedConversation, *, title: str, by: Visitor) -> Change | None:
    conversation.title = wording.name(title)
    summary = f"Renamed a test to {wording.quoted(conversation.title)}"
    return history.save(conversation.domain, conversation, by=by, summary=summary)


def update_turn(turn: SavedTurn, *, by: Visitor, **fields: Any) -> Change | None:
    domain, old = turn.domain, turn.intent
    for name, value in fields.items():
        setattr(turn, name, _message(value) if name == "text" else value)
    if len(turn.words) > MOST_WORDS:
        raise Refused(
            f"A reply can be checked for at most {MOST_WORDS} phrases. Remove one first.", "too-many"
        )
    if fields.get("source") and not domain.sources.filter(pk=fields["source"]).exists():
        raise Refused("There is no such document. Choose one from the list.")
    with history.record(domain, by=by, summary=f"Changed the test {wording.quoted(turn.text)}") as change:
        if turn.intent != old:
            intents.require(domain, [turn.intent])
            own = Slot.objects.filter(intent__domain=domain, intent__name=turn.intent)
            names = set(own.values_list("name", flat=True))
            turn.slots = [pair for pair in turn.slots if pair[0] in names]
        change.save(turn)
    return change.entry


def accept(turn: SavedTurn, version: ModelVersion | None, *, by: Visitor) -> Change | None:
    """The bot is right and the test is out of date: from now on it expects what this version does."""
    domain = turn.domain
    earlier = list(turn.conversation.turns.filter(pk__lt=turn.pk))
    *_, outcome = trials.tester(domain, version).conversation([*earlier, turn])
    _expect(turn, outcome)
    return history.save(domain, turn, by=by, summary=f"Accepted the answer to {wording.quoted(turn.text)}")


def delete(row: SavedConversation | SavedTurn, *, by: Visitor) -> Change | None:
    what = (
        f"{wording.quoted(row.text)} from a test"
        if isinstance(row, SavedTurn)
        else f"the test {wording.quoted(row.title)}"
    )
    return history.delete(row.domain, row, by=by, summary=f"Deleted {what}")


def _store(
    domain: Domain, turns: list[SavedTurn], *, about: SavedTurn, by: Visitor
) -> tuple[SavedConversation, Change | None]:
    """The same messages kept again correct their test, which would otherwise contradict the new one."""
    title = _title(about)
    with history.record(domain, by=by, summary=f"Kept {wording.quoted(title)} as a test") as change:
        if twin := _twin(domain, turns):
            for turn, old in zip(turns, twin.turns.all(), strict=True):
                turn.pk, turn.version = old.pk, old.version
            turns = [turn for turn in turns if turn.checked]
        conversation = twin or SavedConversation(domain=domain, title=title)
        change.save(conversation)
        for turn in turns:
            turn.conversation = conversation
        change.save_all(turns)
    return conversation, change.entry


def _twin(domain: Domain, turns: list[SavedTurn]) -> SavedConversation | None:
    messages = [(turn.text, turn.day) for turn in turns]
    alike = domain.saved_conversations.filter(turns__text=turns[-1].text, turns__day=turns[-1].day)
    for conversation in alike.distinct().prefetch_related("turns"):
        if [(turn.text, turn.day) for turn in conversation.turns.all()] == messages:
            return conversation
    return None


def _expect_what_it_does(domain: Domain, turns: Sequence[SavedTurn]) -> None:
    """Fills in the last turn from the newest version, since correcting is quicker than typing."""
    with suppress(BundleError):
        if (version := versions.newest(domain)) or indexes.archive_of(domain):
            *_, outcome = trials.tester(domain, version).conversation(turns)
            _expect(turns[-1], outcome)


def _expect(turn: SavedTurn, outcome: Outcome) -> None:
    turn.kind, turn.intent = outcome.kind, outcome.intent
    turn.slots, turn.no_other_slots = [list(pair) for pair in outcome.slots], bool(outcome.intent)
    turn.words = [words for words in turn.words if holds(outcome.reply, words)]
    turn.source = int(outcome.sources[0]) if outcome.kind == "document" else None
    if turn.source and not turn.words:
        opening = shorten(outcome.reply.partition("\n\n")[0], _PASSAGE_CHARACTERS, placeholder="")
        turn.words = [opening] if opening and holds(outcome.reply, opening) else []


def _outcomes(domain: Domain, turns: Sequence[Turn]) -> list[Outcome]:
    """What the bot answered then, under today's names."""
    numbers = {turn.version_number or 0 for turn in turns}
    known = {number: renames.since(versions.numbered(domain, number)).names for number in numbers}
    outcomes = []
    for turn in turns:
        answer, names = turn.answer, known[turn.version_number or 0]
        intent = names.intent(answer["intent"] or "")
        slots = tuple((names.slot(intent, name), said(value)) for name, value in answer["slots"].items())
        sources = tuple(passage["source"] for passage in answer["passages"])
        outcomes.append(Outcome(answer["kind"], intent, slots=slots, sources=sources, reply=answer["reply"]))
    return outcomes


def _unchecked(domain: Domain, turn: Turn) -> SavedTurn:
    return SavedTurn(domain=domain, text=turn.text.strip(), day=_day(domain, turn.at))


def _within_limit(turns: list[Any]) -> list[Any]:
    if not turns:
        raise Refused("This conversation has no messages yet. Say something first.", "empty")
    if len(turns) > MOST_TURNS:
        raise Refused(f"A test can have at most {MOST_TURNS} messages. Start a new conversation.", "too-many")
    return turns


def _day(domain: Domain, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(domain.time_zone)).date()


def _message(text: str) -> str:
    return wording.checked(text, what="A message", limit=limits.MESSAGE_CHARACTERS)


def _title(turn: SavedTurn) -> str:
    return Truncator(" ".join(turn.text.split())).chars(_TITLE_CHARACTERS)
