"""Which slot gets which value: in a request, in an answer to a question, and in a correction."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from engine.corpus import Intent, Slot
from engine.dialogue import bare, names, signals, slots
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import Scene
from engine.dialogue.state import Task, Value
from engine.text import tokens

_MOST_RETRIES = 3
_NAME_REACH = 3  # words, as in "destination should be Goa"


class Mention(NamedTuple):
    slot: Slot
    place: Place
    value: Value


@dataclass(frozen=True, slots=True)
class Answer:
    values: dict[str, Value]
    is_certain: bool  # one of them could hardly be anything else: a date, a code, a city seen in training
    is_news: bool  # one of them fills or changes a slot
    end: int  # of the last of them in the message
    is_correction: bool

    @property
    def typed(self) -> list[str]:
        return [value.typed for value in self.values.values()]

    def put_into(self, task: Task) -> None:
        """After "from Goa", "no, to Goa" moves the value and leaves its first slot empty."""
        if self.is_correction:
            moved = {tokens.fold(typed) for typed in self.typed if not typed.isdecimal()}
            task.values = {
                name: old for name, old in task.values.items() if tokens.fold(old.typed) not in moved
            }
        task.fill(self.values)


def in_request(scene: Scene, intent: Intent, message: Message) -> dict[str, Value]:
    by_slot = defaultdict(list)
    for mention in _mentions(scene, intent, message):
        by_slot[mention.slot.name].append(mention)
    values = {}
    for name, rivals in by_slot.items():
        # "She lives in Cork, and I fly from Exeter"
        cued = (one for one in rivals if scene.knowledge.usage(intent).cue(message, *one.place) == name)
        values[name] = (next(cued, rivals[0]) if len(rivals) > 1 else rivals[0]).value
    return values


def unclear(scene: Scene, intent: Intent, message: Message) -> str | None:
    """An optional slot for which the message has something that is no value, such as "31 February"."""
    optional = {slot.name for slot in intent.slots if not slot.required}
    for tagged in scene.tag(message.text, intent):
        if (
            tagged.resolved is None
            and tagged.name in optional
            and scene.knowledge.stems(Message(tagged.value))
        ):
            return tagged.name
    return None


def in_answer(scene: Scene, task: Task, message: Message) -> Answer:
    """A value goes where its words point ("from Pune"), or else to the slot that was asked for.

    So a bare answer never replaces another slot's value. Only "I meant Pune" or "Pune, not Delhi" does.
    """
    intent = scene.intent(task.intent)
    asked = next((slot for slot in intent.slots if slot.name == task.asking), None)
    whole = _whole(scene, asked, message) if asked else None
    placed: dict[str, Mention] = {}
    for mention in [whole] if whole else _placed(scene, task, intent, asked, message):
        placed.setdefault(mention.slot.name, mention)
    return Answer(
        {name: mention.value for name, mention in placed.items()},
        is_certain=bool(whole) or any(_is_certain(scene, mention) for mention in placed.values()),
        is_news=any(task.resolved.get(name) != mention.value.resolved for name, mention in placed.items()),
        end=max((mention.place[1] for mention in placed.values()), default=0),
        is_correction=bool(signals.corrections(scene, message)),
    )


def _placed(scene: Scene, task: Task, intent: Intent, asked: Slot | None, message: Message) -> list[Mention]:
    """The best placed first."""
    target = asked
    markers = []
    if not (asked and slots.takes_phrases(scene, asked)):
        message = message.without(_hesitations(scene, intent, message))
        has_hesitated = message is not message.typed
        if scene.phrases.cancel.is_all_of(message) or (has_hesitated and not scene.knowledge.stems(message)):
            return []
        markers = signals.corrections(scene, message)
    if markers:
        corrected, old_places = _corrected(scene, task, intent, message, is_asked=asked is not None)
        target, message = corrected or asked, message.without(markers + old_places)
        place = bare.place(scene, intent, corrected, message) if corrected and old_places else None
        if corrected and place and (swapped := _read(scene, corrected, message, place)):
            return [swapped]  # the "to" of "change Delhi to Pune" points nowhere

    found = _mentions(scene, intent, message)
    marked = [_marked(scene, intent, message, mention.place) for mention in found]
    placed = [mention for mention in marked if mention]
    for mention in (mention for mention, mark in zip(found, marked, strict=True) if not mark):
        if any(other.place[0] <= mention.place[0] < other.place[1] for other in placed):
            continue  # the "Tobago" of "Trinidad and Tobago"
        is_open = target and all(other.slot is not target for other in placed)
        can_move = target and is_open and _could_move(scene, mention, target, is_asked=target is asked)
        if target and can_move and (moved := _moved(scene, intent, target, message, mention, found)):
            placed.append(moved)
            continue
        if (markers or not asked or mention.slot.name not in task.values) and _is_meant(scene, mention):
            placed.append(mention)

    if target and all(mention.slot is not target for mention in placed):
        place = bare.place(scene, intent, target, message.without(mention.place for mention in placed))
        if place and (
            untagged := _marked(scene, intent, message, place) or _read(scene, target, message, place)
        ):
            placed.append(untagged)
    if placed and _asks_something_else(scene, intent, message.typed, placed):
        return [mention for mention in placed if slots.is_unmistakable(scene, mention.slot)]
    return placed


def _hesitations(scene: Scene, intent: Intent, message: Message) -> list[Place]:
    """Such as "no idea", in which a network that has seen few examples finds a name."""
    return [
        place
        for place in scene.phrases.unsure.find(message)
        if not any(slots.is_known(scene, slot, message.text[slice(*place)]) for slot in intent.slots)
    ]


def _asks_something_else(scene: Scene, intent: Intent, message: Message, placed: list[Mention]) -> bool:
    """ "What's the weather in Rome?" names a city, but not as an answer."""
    if not scene.phrases.asks(message):
        return False
    asks_at = scene.phrases.question.find(message)[0][0]
    if any(end <= asks_at for _, end in scene.phrases.joins.find(message)):
        return False  # the answer, and then a question
    rest = signals.substance(scene, message).without(mention.place for mention in placed)
    return bool(scene.knowledge.stems(rest)) and not signals.uses(scene, intent, rest)


def _mentions(scene: Scene, intent: Intent, message: Message, retries: int = _MOST_RETRIES) -> list[Mention]:
    """What the parser tagged, if it looks like its slot's values; then a code that it passed over."""
    by_name = {slot.name: slot for slot in intent.slots}
    found = []
    for tagged in names.whole(scene, intent, message, scene.tag(message.text, intent)):
        slot, place = by_name[tagged.name], (tagged.start, tagged.end)
        if tagged.resolved is None:
            continue
        if not slots.is_free(scene, slot):
            found.append(Mention(slot, place, Value(tagged.value, tagged.resolved)))
        elif mention := _read(scene, slot, message, place):
            found.append(mention)
    if refused := [other.place for other in found if signals.is_refused(scene, message, other.place[0])]:
        # "Not Friday, Saturday" is read again without its Friday.
        return _mentions(scene, intent, message.without(refused), retries - 1) if retries else []
    for slot in intent.slots:
        if slot.required and slots.is_free(scene, slot) and all(other.slot is not slot for other in found):
            likeness = scene.knowledge.likeness(slot)
            codes = (
                likeness.codes(message.without(other.place for other in found).text)
                if likeness.is_code
                else []
            )
            if len(codes) == 1 and (code := _read(scene, slot, message, codes[0])):
                found.append(code)
    return found


def _read(scene: Scene, slot: Slot, message: Message, place: Place) -> Mention | None:
    place = scene.knowledge.likeness(slot).with_prefix(message.text, place)
    if slots.takes_phrases(scene, slot):
        place = _less_courtesies(scene, message, place)
    value = slots.read(scene, slot, message.text[slice(*place)])
    return Mention(slot, place, value) if value else None


def _less_courtesies(scene: Scene, message: Message, place: Place) -> Place:
    """A phrase starts with no comma, and ends before its "please, thanks"."""
    start, end = place
    start = end - len(message.text[start:end].lstrip(" ,;:，"))
    for first, last in sorted(scene.phrases.please.find(message) + scene.phrases.thanks.find(message))[::-1]:
        if start < first and last == end:
            end = len(message.text[:first].rstrip(" ,.!，。"))
    return start, end


def _is_certain(scene: Scene, mention: Mention) -> bool:
    if slots.is_free(scene, mention.slot) and slots.is_known(scene, mention.slot, mention.value.typed):
        return True
    likeness = scene.knowledge.likeness(mention.slot)
    return not slots.is_free(scene, mention.slot) or bool(likeness.codes(mention.value.typed))


def _is_meant(scene: Scene, mention: Mention) -> bool:
    """Told to find slots, the network tags something even in "hmm, no idea"."""
    return _is_certain(scene, mention) or mention.value.typed[0].isupper()


def _whole(scene: Scene, asked: Slot, message: Message) -> Mention | None:
    """A button or a known value, even one that reads like something else: "No", "Nice"."""
    text = message.text.strip(" \t\r\n.!。")
    is_button = tokens.fold(message.text.strip()) in map(tokens.fold, asked.buttons)
    if not text or not (is_button or slots.is_known(scene, asked, text)):
        return None
    value = slots.read(scene, asked, text) or (Value(text, text) if slots.is_free(scene, asked) else None)
    return Mention(asked, (0, len(message.text)), value) if value else None


def _corrected(
    scene: Scene, task: Task, intent: Intent, message: Message, *, is_asked: bool
) -> tuple[Slot | None, list[Place]]:
    """The slot that a correction is about, and where the message repeats its old value."""
    by_name = {slot.name: slot for slot in intent.slots}
    latest_first = [by_name[name] for name in reversed(task.values)]
    for slot in latest_first:
        places = message.places_of([task.values[slot.name].typed])
        swaps = [end + 1 for _, end in scene.phrases.swap.find(message)]
        if any(start in swaps or signals.is_refused(scene, message, start) for start, _ in places):
            return slot, places
    if not latest_first or (is_asked and not scene.phrases.retract.find(message)):
        return None, []
    for slot in latest_first:
        value_type = scene.knowledge.types.get(slot.type)
        if value_type and value_type.find(message.text, scene.bot.today()):
            return slot, []
    # With no date or the like in the message, it is about the latest of the other slots.
    return max(latest_first, key=lambda slot: slots.is_vague(scene, slot)), []


def _marked(scene: Scene, intent: Intent, message: Message, place: Place) -> Mention | None:
    """In the slot that the words beside the value name ("destination is") or point to ("from")."""
    if len(intent.slots) < 2:
        return None
    before = " ".join(["", *message.typed.before(place[0])[-_NAME_REACH:], ""])
    named_at = {slot: before.rfind(f" {tokens.fold(slots.label(slot.name))} ") for slot in intent.slots}
    named = sorted((slot for slot, at in named_at.items() if at >= 0), key=lambda slot: -named_at[slot])
    cue = scene.knowledge.usage(intent).cue(message, *place)
    for slot in [*named, *(slot for slot in intent.slots if slot.name == cue)]:
        rivals = (
            other for other in intent.slots if other.type != slot.type and not slots.is_vague(scene, other)
        )
        if slots.is_vague(scene, slot) and any(
            slots.is_known(scene, rival, message.text[slice(*place)]) for rival in rivals
        ):
            continue  # "to Friday" is no destination
        mention = _read(scene, slot, message, place)
        if mention and (_is_certain(scene, mention) or scene.knowledge.stems(Message(mention.value.typed))):
            return mention
    return None


def _could_move(scene: Scene, mention: Mention, target: Slot, *, is_asked: bool) -> bool:
    """A date stays a date. A number leaves its slot only to answer a question."""
    slot = mention.slot
    if slot.type == target.type or slots.is_free(scene, slot) or (is_asked and slots.is_vague(scene, slot)):
        return True
    return not slots.is_known(scene, slot, mention.value.typed)


def _moved(
    scene: Scene, intent: Intent, target: Slot, message: Message, mention: Mention, found: list[Mention]
) -> Mention | None:
    """In the slot that is wanted. Out of its sentence the network may tag only "Rio" of "Rio Branco"."""
    moved = _read(scene, target, message, mention.place)
    if not slots.is_free(scene, target):
        return moved if moved and _is_meant(scene, moved) else None
    parse = scene.parse(message.text)
    if (
        moved
        and parse
        and parse.in_scope
        and parse.intent == intent.name
        and signals.is_put_as(scene, message, parse)
        and mention.place[0]
    ):
        return moved  # in a sentence such as it was trained on, the network knows where a value ends
    others = [other for other in found if other is not mention]
    apart = [
        other.place for other in others if not slots.is_vague(scene, other.slot) or _is_certain(scene, other)
    ]
    place = bare.place(scene, intent, target, message.without(apart))
    if place and place[0] <= mention.place[0] and mention.place[1] <= place[1]:
        has_small_words = not all(map(scene.knowledge.stem, Message(message.text[slice(*place)]).words))
        if slots.takes_phrases(scene, target) or not (
            moved and _is_certain(scene, moved) and has_small_words
        ):
            return _read(scene, target, message, place) or (
                moved if moved and _is_certain(scene, moved) else None
            )
    stems, usage = scene.knowledge.stems(message), scene.knowledge.usage(intent)
    is_all = Message(mention.value.typed).words == message.words and len(stems) == len(message.words)
    is_all &= not all(map(usage.has_exactly, stems))  # "new york city", though "new" is a usual word
    return moved if moved and (is_all or _is_meant(scene, moved)) else None
