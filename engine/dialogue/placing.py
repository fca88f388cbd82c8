"""Which slot each value of an answer goes to. The network never saw a bare "Pune", so its tag is a hint."""

from collections.abc import Container

from engine.corpus import Intent, Slot
from engine.dialogue import bare, mentions, signals, slots
from engine.dialogue.mentions import Mention
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import Scene
from engine.text import tokens

_NAME_REACH = 3  # words, as in "destination should be Goa"


def placed(
    scene: Scene,
    intent: Intent,
    message: Message,
    target: Slot | None,
    *,
    is_asked: bool,
    settled: Container[str],
) -> list[Mention]:
    """Best first: where the words beside a value point, then in the target, then as it was tagged.

    `target` is the slot that was asked for or is being corrected. A tag alone changes no `settled` slot.
    """
    found = mentions.found(scene, intent, message)
    marks = [_marked(scene, intent, message, mention.place) for mention in found]
    done = [mark for mark in marks if mark]

    def open_target() -> Slot | None:
        return None if any(other.slot is target for other in done) else target

    for mention, mark in zip(found, marks, strict=True):
        is_inside = any(other.place[0] <= mention.place[0] < other.place[1] for other in done)
        if mark or is_inside:  # as the "Tobago" of "Trinidad and Tobago" is
            continue
        if (
            (slot := open_target())
            and _could_move(scene, mention, slot, is_asked=is_asked)
            and (moved := _moved(scene, intent, slot, message, mention, found))
        ):
            done.append(moved)
        elif mention.slot.name not in settled and mentions.is_meant(scene, mention):
            done.append(mention)

    if (slot := open_target()) and (untagged := _untagged(scene, intent, slot, message, done)):
        done.append(untagged)
    return done


def _marked(scene: Scene, intent: Intent, message: Message, place: Place) -> Mention | None:
    """In the slot that the words beside the value name ("destination is") or point to ("from")."""
    if len(intent.slots) < 2:
        return None
    cue = scene.knowledge.usage(intent).cue(message, *place)
    for slot in [*_named(intent, message, place), *(slot for slot in intent.slots if slot.name == cue)]:
        if _is_of_another_type(scene, intent, slot, message.at(place)):
            continue
        mention = mentions.read(scene, slot, message, place)
        if mention and (mentions.is_certain(scene, mention) or scene.knowledge.stems_of(mention.value.typed)):
            return mention
    return None


def _named(intent: Intent, message: Message, place: Place) -> list[Slot]:
    """The slots whose names stand just before the place, the nearest first."""
    before = " ".join(["", *message.typed.before(place[0])[-_NAME_REACH:], ""])
    named_at = {slot: before.rfind(f" {tokens.fold(slots.label(slot.name))} ") for slot in intent.slots}
    return sorted((slot for slot, at in named_at.items() if at >= 0), key=lambda slot: -named_at[slot])


def _is_of_another_type(scene: Scene, intent: Intent, slot: Slot, text: str) -> bool:
    """ "To Friday" is no destination."""
    return slots.is_vague(scene, slot) and any(
        not slots.is_vague(scene, other) and slots.is_known(scene, other, text) for other in intent.slots
    )


def _could_move(scene: Scene, mention: Mention, target: Slot, *, is_asked: bool) -> bool:
    """A date stays a date. A number leaves its slot only to answer a question."""
    slot = mention.slot
    if slot.type == target.type or slots.is_free(scene, slot) or (is_asked and slots.is_vague(scene, slot)):
        return True
    return not slots.is_known(scene, slot, mention.value.typed)


def _moved(
    scene: Scene, intent: Intent, target: Slot, message: Message, mention: Mention, found: list[Mention]
) -> Mention | None:
    """In the target. Out of its sentence the network may tag only "Rio" of "Rio Branco"."""
    moved = mentions.read(scene, target, message, mention.place)
    meant = moved if moved and mentions.is_meant(scene, moved) else None
    if not slots.is_free(scene, target):
        return meant
    if moved and mention.place[0] > 0 and _is_put_as_in_training(scene, intent, message):
        return moved  # there the network knows where a value ends
    if wider := _widened(scene, intent, target, message, mention, found):
        certain = moved if moved and mentions.is_certain(scene, moved) else None
        has_small_words = not all(map(scene.knowledge.stem, Message(message.at(wider)).words))
        if certain and has_small_words and not slots.takes_phrases(scene, target):
            return certain
        return mentions.read(scene, target, message, wider) or certain
    return moved if _is_the_whole_message(scene, intent, message, mention) else meant


def _is_put_as_in_training(scene: Scene, intent: Intent, message: Message) -> bool:
    parse = scene.request(message)
    return parse is not None and parse.intent == intent.name and signals.is_put_as(scene, message, parse)


def _widened(
    scene: Scene, intent: Intent, target: Slot, message: Message, mention: Mention, found: list[Mention]
) -> Place | None:
    """The bare answer around the mention, up to the values that are plainly something else."""
    apart = [
        other.place
        for other in found
        if other is not mention
        and (not slots.is_vague(scene, other.slot) or mentions.is_certain(scene, other))
    ]
    place = bare.place(scene, intent, target, message.without(apart))
    return place if place and place[0] <= mention.place[0] and mention.place[1] <= place[1] else None


def _is_the_whole_message(scene: Scene, intent: Intent, message: Message, mention: Mention) -> bool:
    """With no small word, and not only usual ones: "new york city", though "new" is usual."""
    stems = scene.knowledge.stems(message)
    return (
        len(stems) == len(message.words)
        and Message(mention.value.typed).words == message.words
        and not all(map(scene.knowledge.usage(intent).has_exactly, stems))
    )


def _untagged(
    scene: Scene, intent: Intent, target: Slot, message: Message, done: list[Mention]
) -> Mention | None:
    place = bare.place(scene, intent, target, message.without(mention.place for mention in done))
    if place is None:
        return None
    return _marked(scene, intent, message, place) or mentions.read(scene, target, message, place)
