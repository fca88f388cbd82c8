"""What a message gives as the answer to a task's question, or as a correction of its values."""

from dataclasses import dataclass

from engine.corpus import Intent, Slot
from engine.dialogue import bare, mentions, placing, signals, slots
from engine.dialogue.mentions import Mention
from engine.dialogue.message import FULL_STOPS, Message, Place
from engine.dialogue.scene import Scene
from engine.dialogue.state import Task, Value
from engine.text import tokens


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


def in_answer(scene: Scene, task: Task, message: Message) -> Answer:
    """A value goes where its words point ("from Pune"), or else to the slot that was asked for.

    So a bare answer never replaces another slot's value. Only "I meant Pune" or "Pune, not Delhi" does.
    """
    asked = slots.asked(scene, task)
    whole = _whole(scene, asked, message) if asked else None
    placed: dict[str, Mention] = {}
    for mention in [whole] if whole else _offered(scene, task, asked, message):
        placed.setdefault(mention.slot.name, mention)
    return Answer(
        {name: mention.value for name, mention in placed.items()},
        is_certain=bool(whole) or any(mentions.is_certain(scene, mention) for mention in placed.values()),
        is_news=any(task.resolved.get(name) != mention.value.resolved for name, mention in placed.items()),
        end=max((mention.place[1] for mention in placed.values()), default=0),
        is_correction=bool(signals.corrections(scene, message)),
    )


def _whole(scene: Scene, asked: Slot, message: Message) -> Mention | None:
    """A button or a known value, even one that reads like something else: "No", "Nice"."""
    text = message.text.strip(FULL_STOPS)
    is_button = tokens.fold(message.text.strip()) in map(tokens.fold, asked.buttons)
    if not text or not (is_button or slots.is_known(scene, asked, text)):
        return None
    value = slots.read(scene, asked, text) or (Value(text, text) if slots.is_free(scene, asked) else None)
    return Mention(asked, (0, len(message.text)), value) if value else None


def _offered(scene: Scene, task: Task, asked: Slot | None, message: Message) -> list[Mention]:
    """The best placed first."""
    intent = scene.intent(task.intent)
    markers = []
    if not (asked and slots.takes_phrases(scene, asked)):  # a phrase may have any word in it
        message = message.without(_hesitations(scene, intent, message))
        only_hesitates = message is not message.typed and not scene.knowledge.stems(message)
        if only_hesitates or scene.phrases.cancel.is_all_of(message):
            return []
        markers = signals.corrections(scene, message)

    target = asked
    if markers:
        corrected, old_places = _corrected(scene, task, message, is_asked=asked is not None)
        target, message = corrected or asked, message.without(markers + old_places)
        place = bare.place(scene, intent, corrected, message) if corrected and old_places else None
        if corrected and place and (swapped := mentions.read(scene, corrected, message, place)):
            return [swapped]  # the "to" of "change Delhi to Pune" points nowhere

    settled = task.values if asked and not markers else ()
    placed = placing.placed(scene, intent, message, target, is_asked=target is asked, settled=settled)
    if placed and _asks_something_else(scene, intent, message.typed, placed):
        return [mention for mention in placed if slots.is_unmistakable(scene, mention.slot)]
    return placed


def _hesitations(scene: Scene, intent: Intent, message: Message) -> list[Place]:
    """Such as "no idea", in which a network that has seen few examples finds a name."""
    return [
        place
        for place in scene.phrases.unsure.find(message)
        if not any(slots.is_known(scene, slot, message.at(place)) for slot in intent.slots)
    ]


def _corrected(
    scene: Scene, task: Task, message: Message, *, is_asked: bool
) -> tuple[Slot | None, list[Place]]:
    """The slot that a correction is about, and where the message repeats its old value."""
    by_name = slots.by_name(scene.intent(task.intent))
    latest_first = [by_name[name] for name in reversed(task.values)]
    after_swaps = [end + 1 for _, end in scene.phrases.swap.find(message)]
    for slot in latest_first:
        places = message.places_of([task.values[slot.name].typed])
        if any(start in after_swaps or signals.is_refused(scene, message, start) for start, _ in places):
            return slot, places
    if not latest_first or (is_asked and not scene.phrases.retract.find(message)):
        return None, []
    for slot in latest_first:
        if slots.find(scene, slot, message.text):
            return slot, []
    # With no date or the like in the message, it is about the latest of the other slots.
    return max(latest_first, key=lambda slot: slots.is_vague(scene, slot)), []


def _asks_something_else(scene: Scene, intent: Intent, message: Message, placed: list[Mention]) -> bool:
    """ "What's the weather in Rome?" names a city, but not as an answer."""
    if not scene.phrases.asks(message):
        return False
    asks_at = scene.phrases.question.find(message)[0][0]
    if any(end <= asks_at for _, end in scene.phrases.joins.find(message)):
        return False  # the answer, and then a question
    rest = signals.substance(scene, message).without(mention.place for mention in placed)
    return bool(scene.knowledge.stems(rest)) and not signals.uses(scene, intent, rest)
