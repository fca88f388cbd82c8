"""Which slot gets which value: in a request, in an answer to a question, and in a correction."""

import re
from typing import NamedTuple

from engine.corpus import Intent, Slot
from engine.dialogue import signals
from engine.dialogue.message import Message, Place, WordList
from engine.dialogue.scene import Scene
from engine.dialogue.state import Task, Value
from engine.text import tokens

_WORDS_AROUND_A_BARE_VALUE = 3  # "it would be Ranchi"; with more, the message is about something else
_NAME_REACH = 3  # "the destination should be Goa"


class Mention(NamedTuple):
    slot: Slot
    place: Place
    value: Value


def label(name: str) -> str:
    """ "order_id" and "orderId" as "order id"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name).lower().split())


def read(scene: Scene, slot: Slot, text: str) -> Value | None:
    """None if the text is unlike the slot's type or examples."""
    value_type = scene.knowledge.types.get(slot.type)
    if (value_type is None or value_type.open) and not scene.knowledge.likeness(slot).allows(text):
        listed = value_type.find(text, scene.bot.today()) if value_type else []
        return Value(text, listed[0].resolved) if listed and listed[0][:2] == (0, len(text)) else None
    resolved = value_type.resolve(text, scene.bot.today()) if value_type else text
    return None if resolved is None else Value(text, resolved)


def mentions(scene: Scene, intent: Intent, text: str) -> list[Mention]:
    slots = {slot.name: slot for slot in intent.slots}
    found = []
    for tagged in scene.tag(text, intent):
        slot = slots.get(tagged.name)
        if (
            slot
            and tagged.resolved is not None
            and (not _is_free(scene, slot) or read(scene, slot, tagged.value))
        ):
            found.append(Mention(slot, (tagged.start, tagged.end), Value(tagged.value, tagged.resolved)))
    return found


def in_request(scene: Scene, intent: Intent, text: str) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for mention in mentions(scene, intent, text):
        values.setdefault(mention.slot.name, mention.value)
    return values


def in_answer(scene: Scene, task: Task, message: Message) -> dict[str, Value]:
    """A value goes where its words point ("from Pune"), or else to the slot that was asked for.

    So a bare answer never replaces another slot's value. Only "I meant Pune" or "Pune, not Delhi" does.
    """
    intent = scene.intent(task.intent)
    slots = {slot.name: slot for slot in intent.slots}
    asked = slots.get(task.asking or "")
    if asked and (whole := _whole(scene, asked, message)):
        return {asked.name: whole}
    markers = signals.corrections(scene, message)
    replaced, old_places = _replaced(task, message) if markers else (None, [])
    if markers and not (asked and takes_phrases(scene, asked)):
        if replaced is None and task.values and (scene.phrases.retract.find(message) or not asked):
            replaced = _last_of_its_kind(scene, task, intent)
        message = message.without(markers + old_places)
    target = slots.get(replaced or "") or asked

    values: dict[str, Value] = {}
    found = mentions(scene, intent, message.text)
    unmarked = []
    for mention in found:
        if marked := _marked(scene, intent, message, mention.place, mention.value.typed):
            values.setdefault(*marked)
        else:
            unmarked.append(mention)
    for mention in unmarked:
        slot, value = mention.slot, mention.value
        could_move = (
            target and target.name not in values and (slot.type == target.type or _is_vague(scene, slot))
        )
        if target and could_move and (moved := _extended(scene, intent, target, message, mention, found)):
            values[target.name] = moved
        elif markers or not asked or slot.name not in task.values:
            values.setdefault(slot.name, value)

    if target and target.name not in values:
        rest = message.without(mention.place for mention in found if mention.value in values.values())
        if place := _bare(scene, intent, target, rest):
            typed = message.text[slice(*place)]
            if marked := _marked(scene, intent, message, place, typed):
                values.setdefault(*marked)
            elif bare := read(scene, target, typed):
                values[target.name] = bare
    return values


def is_certain(scene: Scene, slot: Slot, value: Value) -> bool:
    """Whether the value could hardly be anything else, as a date or a city seen in training could not."""
    likeness = scene.knowledge.likeness(slot)
    return not _is_free(scene, slot) or likeness.is_code or likeness.knows(value.typed)


def _is_free(scene: Scene, slot: Slot) -> bool:
    value_type = scene.knowledge.types.get(slot.type)
    return value_type is None or value_type.open


def _is_vague(scene: Scene, slot: Slot) -> bool:
    value_type = scene.knowledge.types.get(slot.type)
    return value_type is None or not value_type.distinct


def takes_phrases(scene: Scene, slot: Slot) -> bool:
    return scene.knowledge.types.is_text(slot.type) and scene.knowledge.likeness(slot).is_phrase


def _whole(scene: Scene, asked: Slot, message: Message) -> Value | None:
    """A button or a known value, even one that reads like something else: "No", "Nice"."""
    text = message.text.strip(" \t\r\n.!。")
    value_type = scene.knowledge.types.get(asked.type)
    is_offered = tokens.gist(text) in map(tokens.gist, asked.buttons)
    is_listed = value_type and [found[:2] for found in value_type.find(text, scene.bot.today())] == [
        (0, len(text))
    ]
    if text and (is_offered or is_listed or scene.knowledge.likeness(asked).knows(text)):
        return read(scene, asked, text) or (Value(text, text) if is_offered and not value_type else None)
    return None


def _replaced(task: Task, message: Message) -> tuple[str | None, list[Place]]:
    """The slot whose present value the message names, as in "Pune, not Delhi"."""
    for name, value in reversed(task.values.items()):
        if places := WordList([value.typed]).find(message):
            return name, places
    return None, []


def _last_of_its_kind(scene: Scene, task: Task, intent: Intent) -> str:
    """The slot that a bare correction is about. A date or the like finds its own slot, so text comes first."""
    vague = {slot.name for slot in intent.slots if _is_vague(scene, slot)}
    return max(reversed(task.values), key=vague.__contains__)


def _marked(
    scene: Scene, intent: Intent, message: Message, place: Place, typed: str
) -> tuple[str, Value] | None:
    """The slot that the words beside a value name ("destination is") or point to ("from")."""
    if len(intent.slots) < 2:
        return None
    before = " ".join(["", *scene.message.before(place[0])[-_NAME_REACH:], ""])
    named = [slot for slot in intent.slots if f" {tokens.fold(label(slot.name))} " in before]
    named.sort(key=lambda slot: -before.rindex(tokens.fold(label(slot.name))))
    cue = scene.knowledge.usage(intent).cue(message, *place)
    for slot in [*named, *(slot for slot in intent.slots if slot.name == cue)]:
        if not _belongs_elsewhere(scene, intent, slot, typed) and (value := read(scene, slot, typed)):
            return slot.name, value
    return None


def _belongs_elsewhere(scene: Scene, intent: Intent, slot: Slot, typed: str) -> bool:
    """ "to Friday" is no destination."""
    others = (other for other in intent.slots if other.type != slot.type and not _is_vague(scene, other))
    return _is_vague(scene, slot) and any(read(scene, other, typed) for other in others)


def _extended(
    scene: Scene, intent: Intent, slot: Slot, message: Message, mention: Mention, found: list[Mention]
) -> Value | None:
    """Out of its sentence, the network may tag only part of a new value, such as "Rio" or "12 Baker"."""
    typed = mention.value.typed
    if _is_free(scene, slot):
        others = [other.place for other in found if other is not mention and not _is_vague(scene, other.slot)]
        is_alone = len(others) == len(found) - 1 or takes_phrases(scene, slot)
        place = _bare(scene, intent, slot, message.without(others)) if is_alone else None
        if place and place[0] <= mention.place[0] and mention.place[1] <= place[1]:
            whole = message.text[slice(*place)]
            is_set_off = not takes_phrases(scene, slot) and scene.knowledge.likeness(slot).knows(typed)
            if not is_set_off or all(map(scene.knowledge.stem, Message(whole).words)):
                return read(scene, slot, whole) or read(scene, slot, typed)
        if not is_certain(scene, slot, mention.value) and not scene.knowledge.stems(
            signals.substance(scene, Message(typed))
        ):
            return None  # the network tags something even in "hmm"
    return read(scene, slot, typed)


def _bare(scene: Scene, intent: Intent, slot: Slot, message: Message) -> Place | None:
    """Where the value is in an answer such as "it's Ranchi, I think", by what is left once the rest is cut."""
    knowledge, text = scene.knowledge, message.text
    if not message.words:
        return None
    whole = (message.places[0][0], message.places[-1][1])
    if value_type := knowledge.types.get(slot.type):
        if len(typed := value_type.find(text, scene.bot.today())) == 1:
            return typed[0][:2]
        if not value_type.open and len(message.words) == 1:
            return whole
    elif codes := knowledge.likeness(slot).codes(text):
        return codes[0] if len(codes) == 1 else None

    usage = knowledge.usage(intent)
    names = set(Message(" ".join(label(other.name) for other in intent.slots)).words)
    substance = signals.substance(scene, message)
    kept = [
        place
        for word, place in zip(substance.words, substance.places, strict=True)
        if (stem := knowledge.stem(word))
        and word not in names
        and word not in usage.cues
        and not usage.has_exactly(stem)
    ]
    if not _is_free(scene, slot):
        return (
            (kept[0][0], kept[-1][1])
            if kept and len(message.words) <= _WORDS_AROUND_A_BARE_VALUE + 1
            else None
        )
    if takes_phrases(scene, slot):
        return _phrase(scene, message, kept[0][0], names | set(usage.cues)) if kept else None
    if not kept:  # a name that is also a word, as Will is
        is_name = substance is message and len(message.words) == 1 and text.strip().istitle()
        return whole if is_name and not signals.is_question(scene, message) else None
    start, end = kept[0][0], kept[-1][1]
    around = len(message.before(start)) + len(message.after(end))
    stands_out = start > whole[0] and not text[start].islower()
    return (
        (start, end)
        if stands_out or (around <= _WORDS_AROUND_A_BARE_VALUE and not signals.is_question(scene, message))
        else None
    )


def _phrase(scene: Scene, message: Message, first_telling: int, lead_ins: set[str]) -> Place:
    """A phrase keeps its small words. It loses only a lead-in, as in "it's about the food"."""
    before = message.before(first_telling)
    skipped = max((at + 1 for at, word in enumerate(before) if word in lead_ins), default=0)
    if message.text[first_telling].isdigit() and not any(map(scene.knowledge.stem, before[skipped:])):
        skipped = len(before)
    return message.places[skipped][0], len(message.text.rstrip(" \t\r\n.!。"))
