"""Turns a message that the bot got wrong into an utterance, a test or an out-of-scope example."""

from engine.corpus import Span
from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Intent, Turn, Utterance
from intents.selectors import versions
from intents.services import chat, wording


def learn(turn: Turn, *, intent: Intent | None, test_only: bool = False, by: Visitor) -> Change | None:
    """With no intent it is out of scope. The same words under a wrong intent move, or they would conflict."""
    domain, text = turn.domain, turn.text.strip()
    previous = turn.answer["previous_intent"]
    spans = [[span.start, span.end, span.slot] for span in _spans(turn, text, intent)] if intent else []
    quoted, place = wording.quoted(text), str(intent or "the out-of-scope examples")
    summary = f"Kept {quoted} as a test of {place}" if test_only else f"Added {quoted} to {place}"
    with history.record(domain, by=by, summary=summary) as change:
        twins = list(domain.utterances.filter(text=text).select_related("intent"))
        own = next((twin for twin in twins if twin.intent == intent), None)
        wrong = [twin.pk for twin in twins if twin.intent != intent and _competes(twin, previous)]
        change.delete_all(Utterance.objects.filter(pk__in=wrong))
        if own is None:
            known = previous if domain.intents.filter(name=previous).exists() else None
            own = Utterance(domain=domain, intent=intent, text=text, spans=spans, previous_intent=known)
            own.test_only = test_only
        own.test_only &= test_only  # a test never takes an utterance out of training
        change.save(own)
    if not change.entry:
        raise Conflict(f"{quoted} is already in {place}. If it is new there, press Train.", "already-there")
    return change.entry


def _competes(twin: Utterance, previous: str | None) -> bool:
    """A "yes" that is only allowed after something else does not."""
    return not (twin.intent and twin.intent.only_after) or previous in twin.intent.only_after


def _spans(turn: Turn, text: str, intent: Intent) -> list[Span]:
    """As the newest model finds them once it is told the intent."""
    version = versions.newest(turn.domain)
    bot = chat.bot(turn.domain, version) if version else None
    if not (bot and bot.has_parser and intent.name in bot.knowledge.intents):
        return []
    names = set(intent.slots.values_list("name", flat=True))
    found = bot.parse(text, intent=intent.name).slots
    return sorted(Span(slot.start, slot.end, slot.name) for slot in found if slot.name in names)
