"""A message that states its intent and values, as a Rasa client's buttons do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.dialogue import agenda
from engine.dialogue.state import Task, Value
from engine.results import Guess, Parse, SlotValue
from engine.text import payload

if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.bot import Bot
    from engine.corpus import Intent
    from engine.dialogue.scene import Scene


def parse(bot: Bot, text: str) -> Parse | None:
    """None unless the text is a payload that names one of the bot's intents."""
    stated = payload.read(text)
    if not stated or not (intent := bot.knowledge.intents.get(stated.intent)):
        return None
    return Parse((Guess(intent.name, 1.0),), in_scope=True, slots=tuple(_slots(bot, intent, text, stated)))


def take(scene: Scene) -> bool:
    """As a turn. False, with nothing done, if the message is no payload that can be acted on here."""
    if not (stated := payload.read(scene.message.text)):
        return False
    # Rasa's forms take their slots from any intent's entities, as in /inform{"city": "Oslo"}.
    answered = scene.state.tasks[0] if scene.state.tasks else None
    given = _values(scene, answered.intent, stated) if answered else {}
    if answered and (answered.asking in given or answered.intent == stated.intent):
        answered.fill(given)
        answered.misses = 0
    elif stated.intent in scene.knowledge.intents and scene.allows(stated.intent):
        answered = None
        agenda.add(scene, [Task(stated.intent, _values(scene, stated.intent, stated))])
    else:
        return False
    scene.state.doubt = None
    question = agenda.advance(scene, answered)
    scene.steps += question
    return True


def _values(scene: Scene, intent: str, stated: payload.Payload) -> dict[str, Value]:
    slots = _slots(scene.bot, scene.intent(intent), scene.message.text, stated)
    return {slot.name: Value(slot.value, slot.resolved) for slot in slots if slot.resolved is not None}


def _slots(bot: Bot, intent: Intent, text: str, stated: payload.Payload) -> Iterator[SlotValue]:
    """An entity fills the slot of its name, or else the only slot of its type. Each spans the braces."""
    for entity, value in stated.entities.items():
        named = [slot for slot in intent.slots if slot.name == entity]
        if len(fitting := named or [slot for slot in intent.slots if slot.type == entity]) != 1:
            continue
        slot, typed = fitting[0], str(value).strip()
        value_type = bot.knowledge.types.get(slot.type)
        resolved = value_type.resolve(typed, bot.today()) if value_type else typed
        if slot.type == "number" and not isinstance(value, str):  # JSON's point is no language's separator
            resolved = value
        yield SlotValue(slot.name, text.index("{"), text.rindex("}") + 1, typed, resolved)
