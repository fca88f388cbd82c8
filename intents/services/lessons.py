"""Turns a message that the bot got wrong into an utterance, a test or an out-of-scope example."""

from collections.abc import Sequence
from typing import Any

from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Domain, Intent, Turn, Utterance
from intents.selectors import versions
from intents.services import chat, decisions, saved_conversations, wording

Spans = list[list[Any]]  # as an utterance stores them


def learn(turn: Turn, *, intent: Intent | None, test_only: bool = False, by: Visitor) -> Change | None:
    """With no intent it is out of scope. A test is kept with the conversation that led up to it."""
    if test_only:
        return saved_conversations.keep_turn(turn, intent=intent, by=by)
    domain, text = turn.domain, turn.text.strip()
    (spans,) = spans_of(domain, [text], intent)
    quoted, place = wording.quoted(text), str(intent or "the out-of-scope examples")
    with history.record(domain, by=by, summary=f"Added {quoted} to {place}") as change:
        if teach(change, turn, intent=intent, spans=spans).test_only:
            advice = "Add other wordings, or change the test under Models."
            raise Conflict(f"{quoted} is a test, so it is never trained on. {advice}", "already-there")
        if not change.entry:
            raise Conflict(
                f"{quoted} is already in {place}. If it is new there, press Train.", "already-there"
            )
        decisions.settle(change, domain, [turn.pk])
    return change.entry


def teach(change: history.Recorder, turn: Turn, *, intent: Intent | None, spans: Spans) -> Utterance:
    """The same words under a wrong intent move, or they would conflict. A test stays a test."""
    domain, text, previous = turn.domain, turn.text.strip(), turn.answer["previous_intent"]
    twins = list(domain.utterances.filter(text=text).select_related("intent"))
    own = next((twin for twin in twins if twin.intent == intent), None)
    wrong = [twin for twin in twins if twin.intent != intent and _competes(twin, previous)]
    change.delete_all(Utterance.objects.filter(pk__in=[twin.pk for twin in wrong]))
    if own is None:
        known = previous if domain.intents.filter(name=previous).exists() else None
        own = Utterance(domain=domain, intent=intent, text=text, spans=spans, previous_intent=known)
        own.test_only = any(twin.test_only for twin in wrong)
        change.save(own)
    return own


def spans_of(domain: Domain, texts: Sequence[str], intent: Intent | None) -> list[Spans]:
    """As the newest model finds them once it is told the intent."""
    version = versions.newest(domain) if intent else None
    bot = chat.bot(domain, version) if version else None
    if not (intent and bot and bot.has_parser and intent.name in bot.knowledge.intents):
        return [[] for _ in texts]
    names = set(intent.slots.values_list("name", flat=True))
    parses = (bot.parse(text, intent=intent.name) for text in texts)
    return [sorted([s.start, s.end, s.name] for s in parse.slots if s.name in names) for parse in parses]


def _competes(twin: Utterance, previous: str | None) -> bool:
    """A "yes" that is only allowed after something else does not."""
    return not (twin.intent and twin.intent.only_after) or previous in twin.intent.only_after
