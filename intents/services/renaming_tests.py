"""Saved turns name intents and slots, and follow them when they are renamed."""

from engine.results import Json
from intents import history
from intents.models import Domain, Intent, SavedTurn


def follow_intent(change: history.Recorder, domain: Domain, old: str, new: str) -> None:
    turns = list(domain.saved_turns.filter(intent=old))
    for turn in turns:
        turn.intent = new
    change.save_all(turns)


def follow_slot(change: history.Recorder, intent: Intent, old: str, new: str) -> None:
    turns = list(SavedTurn.objects.filter(domain=intent.domain_id, intent=intent.name))
    for turn in turns:
        turn.slots = [[new if name == old else name, value] for name, value in turn.slots]
    change.save_all(turns)


def follow_restoring(change: history.Recorder, domain: Domain, renamed: Json) -> None:
    """An earlier corpus brings its names back: `intents` has [now, then], `slots` [intent, now, then]."""
    intents = dict(renamed["intents"])
    slots = {(intent, now): then for intent, now, then in renamed["slots"]}
    turns = list(domain.saved_turns.filter(intent__in={*intents, *(intent for intent, _ in slots)}))
    for turn in turns:
        turn.slots = [[slots.get((turn.intent, name), name), value] for name, value in turn.slots]
        turn.intent = intents.get(turn.intent, turn.intent)
    change.save_all(turns)
