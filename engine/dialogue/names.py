"""Where a name ends. With few examples, the network tags "San" of "San José" or parts "Turks and Caicos"."""

from collections.abc import Sequence
from dataclasses import replace

from engine.corpus import Intent, Slot
from engine.dialogue import slots
from engine.dialogue.message import Message, is_unspaced
from engine.dialogue.scene import Scene
from engine.results import SlotValue


def whole(scene: Scene, intent: Intent, message: Message, tagged: Sequence[SlotValue]) -> list[SlotValue]:
    """The tagged values, each name with the words beside it that belong to it."""
    by_name = {slot.name: slot for slot in intent.slots}
    done: list[SlotValue] = []
    rest = list(tagged)
    while rest:
        value = rest.pop(0)
        slot = by_name[value.name]
        if _takes_names(scene, slot):
            start, end = _Edges(scene, intent, message, slot, value, [*done, *rest]).find()
            grown = (
                slots.read(scene, slot, message.text[start:end]) if end - start > len(value.value) else None
            )
            if grown:
                value = replace(value, start=start, end=end, value=grown.typed, resolved=grown.resolved)
                rest = [other for other in rest if other.start >= end]
        done.append(value)
    return done


def _takes_names(scene: Scene, slot: Slot) -> bool:
    likeness = scene.knowledge.likeness(slot)
    return slots.is_free(scene, slot) and not (likeness.is_code or likeness.is_phrase)


class _Edges:
    """Words are counted by their place in the message."""

    def __init__(
        self,
        scene: Scene,
        intent: Intent,
        message: Message,
        slot: Slot,
        value: SlotValue,
        others: list[SlotValue],
    ) -> None:
        self._scene, self._message, self._slot, self._value, self._others = (
            scene,
            message,
            slot,
            value,
            others,
        )
        self._usage = scene.knowledge.usage(intent)
        self._has_capitals = value.value[:1].isupper() and any(
            message.text[start].islower() for start, _ in message.places
        )

    def find(self) -> tuple[int, int]:
        value, places = self._value, self._message.places
        inside = [at for at, (start, _) in enumerate(places) if value.start <= start < value.end]
        if not inside:
            return value.start, value.end
        first, last = inside[0], inside[-1]
        while self._has_capitals and self._opens(first - 1):
            first -= 1
        while more := self._goes_on(last + 1):
            last += more
        return min(value.start, places[first][0]), max(value.end, places[last][1])

    def _opens(self, at: int) -> bool:
        """The "El" of "El Salvador". A sentence's first word has its capital anyway."""
        if at < 1 or not (self._follows_on(at) and self._follows_on(at + 1)) or self._tag(at):
            return False
        word = self._message.words[at]
        return (
            self._is_capital(at) and len(word) > 1 and word not in self._usage.cues and not self._is_usual(at)
        )

    def _goes_on(self, at: int) -> int:
        """How many words from here belong to the name."""
        if not self._follows_on(at):
            return 0
        words, tag = self._message.words, self._tag(at)
        if self._is_telling(at) and (tag is None or self._is_spare(tag)):
            if self._has_capitals and self._is_capital(at):
                return 1
            if is_unspaced(words[at]) and is_unspaced(words[at - 1]):
                return int(not self._is_known())
        if tag and not self._is_spare(tag):
            return 0
        if not self._scene.phrases.links.find(Message(words[at])) or not self._follows_on(at + 1):
            return 0
        tag = self._tag(at + 1)
        if not self._is_telling(at + 1) or (tag and not self._is_spare(tag)) or self._is_known():
            return 0
        if self._has_capitals:
            return 2 * self._is_capital(at + 1)
        is_closed = at + 2 < len(words) and words[at + 2] in self._usage.cues
        return 2 * (is_closed or tag is not None)

    def _follows_on(self, at: int) -> bool:
        """With no punctuation before it."""
        places = self._message.places
        return at < len(places) and self._message.text[places[at - 1][1] : places[at][0]] in ("", " ")

    def _is_capital(self, at: int) -> bool:
        return self._message.text[self._message.places[at][0]].isupper()

    def _is_usual(self, at: int) -> bool:
        return self._usage.has_exactly(self._scene.knowledge.stem(self._message.words[at]))

    def _is_telling(self, at: int) -> bool:
        word = self._message.words[at]
        return (
            bool(self._scene.knowledge.stem(word)) and word not in self._usage.cues and not self._is_usual(at)
        )

    def _is_known(self) -> bool:
        return slots.is_known(self._scene, self._slot, self._value.value)

    def _tag(self, at: int) -> SlotValue | None:
        start = self._message.places[at][0]
        return next((other for other in self._others if other.start <= start < other.end), None)

    def _is_spare(self, tag: SlotValue) -> bool:
        """Its slot has another value, so it is likelier the rest of this one."""
        return any(other is not tag and other.name == tag.name for other in (self._value, *self._others))
