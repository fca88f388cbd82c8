"""The values that a message names, and how far each can be trusted."""

from collections import defaultdict
from typing import NamedTuple

from engine.corpus import Intent, Slot
from engine.dialogue import names, signals, slots
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import Scene
from engine.dialogue.state import Value

_MOST_REREADINGS = 3


class Mention(NamedTuple):
    slot: Slot
    place: Place
    value: Value


def in_request(scene: Scene, intent: Intent, message: Message) -> dict[str, Value]:
    by_slot = defaultdict(list)
    for mention in found(scene, intent, message):
        by_slot[mention.slot.name].append(mention)
    chosen = (_choose(scene, intent, message, rivals) for rivals in by_slot.values())
    return {mention.slot.name: mention.value for mention in chosen if mention}


def _choose(scene: Scene, intent: Intent, message: Message, rivals: list[Mention]) -> Mention | None:
    """One of a slot's values. None, so that the bot asks, if they may be meant for two slots."""
    slot = rivals[0].slot
    if len(rivals) == 1:
        return rivals[0]
    usage = scene.knowledge.usage(intent)
    # "She lives in Cork, and I fly from Exeter"
    best = [one for one in rivals if usage.cue(message, *one.place) == slot.name] or rivals
    is_tied = len({one.value.resolved for one in best}) > 1
    has_twin = any(other is not slot and other.type == slot.type for other in intent.slots)
    is_list = scene.knowledge.likeness(slot).is_code  # "ORD1 and ORD2" is a request for each
    return None if is_tied and has_twin and slot.required and not is_list else best[0]


def unclear(scene: Scene, intent: Intent, message: Message) -> str | None:
    """An optional slot for which the message has something that is no value, such as "31 February"."""
    optional = {slot.name for slot in intent.slots if not slot.required}
    for tagged in scene.tag(message.text, intent):
        if tagged.resolved is None and tagged.name in optional and scene.knowledge.stems_of(tagged.value):
            return tagged.name
    return None


def found(scene: Scene, intent: Intent, message: Message) -> list[Mention]:
    """What the parser tagged, then a code that it passed over."""
    for _ in range(1 + _MOST_REREADINGS):
        tagged = _tagged(scene, intent, message)
        refused = [one.place for one in tagged if signals.is_refused(scene, message, one.place[0])]
        if not refused:
            return _with_codes(scene, intent, message, tagged)
        message = message.without(refused)  # "Not Friday, Saturday" is read again without its Friday
    return []


def read(scene: Scene, slot: Slot, message: Message, place: Place) -> Mention | None:
    """None if the text at that place is no value of the slot."""
    place = scene.knowledge.likeness(slot).with_prefix(message.text, place)
    if slots.takes_phrases(scene, slot):
        place = _less_courtesies(scene, message, place)
    value = slots.read(scene, slot, message.at(place))
    return Mention(slot, place, value) if value else None


def is_certain(scene: Scene, mention: Mention) -> bool:
    """Whether it could hardly be anything else: a date, a code, a city seen in training."""
    slot, typed = mention.slot, mention.value.typed
    return (
        not slots.is_free(scene, slot)
        or slots.is_known(scene, slot, typed)
        or bool(scene.knowledge.likeness(slot).codes(typed))
    )


def is_meant(scene: Scene, mention: Mention) -> bool:
    """Told to find slots, the network tags something even in "hmm, no idea"."""
    return is_certain(scene, mention) or mention.value.typed[0].isupper()


def _tagged(scene: Scene, intent: Intent, message: Message) -> list[Mention]:
    """Those that look like their slot's values."""
    by_name = slots.by_name(intent)
    kept = []
    for tagged in names.whole(scene, intent, message):
        slot, place = by_name[tagged.name], (tagged.start, tagged.end)
        if tagged.resolved is None:
            continue
        if not slots.is_free(scene, slot):
            kept.append(Mention(slot, place, Value(tagged.value, tagged.resolved)))
        elif mention := read(scene, slot, message, place):
            kept.append(mention)
    return kept


def _with_codes(scene: Scene, intent: Intent, message: Message, tagged: list[Mention]) -> list[Mention]:
    """A required slot for codes takes the one code that has no other place."""
    kept = list(tagged)
    for slot in intent.slots:
        is_wanted = slot.required and all(other.slot is not slot for other in kept)
        if is_wanted and slots.is_free(scene, slot) and (likeness := scene.knowledge.likeness(slot)).is_code:
            codes = likeness.codes(message.without(other.place for other in kept).text)
            if len(codes) == 1 and (code := read(scene, slot, message, codes[0])):
                kept.append(code)
    return kept


def _less_courtesies(scene: Scene, message: Message, place: Place) -> Place:
    """A phrase starts with no comma, and ends before its "please, thanks"."""
    start, end = place
    start = end - len(message.text[start:end].lstrip(" ,;:，"))
    for first, last in sorted(scene.phrases.please.find(message) + scene.phrases.thanks.find(message))[::-1]:
        if start < first and last == end:
            end = len(message.text[:first].rstrip(" ,.!，。"))
    return start, end
