"""What a slot accepts, by its type or else by its examples."""

import re

from engine.corpus import Intent, Slot
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import Scene
from engine.dialogue.state import Task, Value


def label(name: str) -> str:
    """A slot's or an intent's name in plain words: "order id" for order_id and orderId."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name).lower().split())


def labels(intent: Intent) -> Message:
    return Message(" ".join(label(slot.name) for slot in intent.slots))


def by_name(intent: Intent) -> dict[str, Slot]:
    return {slot.name: slot for slot in intent.slots}


def asked(scene: Scene, task: Task) -> Slot | None:
    return by_name(scene.intent(task.intent)).get(task.asking) if task.asking else None


def find(scene: Scene, slot: Slot, text: str) -> list[Place]:
    """The values that the slot's type would find anywhere."""
    value_type = scene.knowledge.types.get(slot.type)
    return [found[:2] for found in value_type.find(text, scene.bot.today())] if value_type else []


def read(scene: Scene, slot: Slot, text: str) -> Value | None:
    """None if the text is unlike the slot's type or examples."""
    likeness = scene.knowledge.likeness(slot)
    if is_free(scene, slot) and not (is_known(scene, slot, text) or likeness.allows(text)):
        return None
    value_type = scene.knowledge.types.get(slot.type)
    resolved = value_type.resolve(text, scene.bot.today()) if value_type else likeness.joined(text)
    return None if resolved is None else Value(text, resolved)


def is_known(scene: Scene, slot: Slot, text: str) -> bool:
    """Whether the whole text is one of the slot's examples, or a value that its type would find anywhere."""
    return scene.knowledge.likeness(slot).knows(text) or find(scene, slot, text) == [(0, len(text))]


def is_free(scene: Scene, slot: Slot) -> bool:
    """Text, or an open list."""
    value_type = scene.knowledge.types.get(slot.type)
    return value_type is None or value_type.open


def is_vague(scene: Scene, slot: Slot) -> bool:
    """Whether its values could be another slot's, as a name or a number could and a date could not."""
    value_type = scene.knowledge.types.get(slot.type)
    return value_type is None or not value_type.distinct


def is_unmistakable(scene: Scene, slot: Slot) -> bool:
    return not is_free(scene, slot) or scene.knowledge.likeness(slot).is_code


def takes_phrases(scene: Scene, slot: Slot) -> bool:
    return scene.knowledge.types.is_text(slot.type) and scene.knowledge.likeness(slot).is_phrase
