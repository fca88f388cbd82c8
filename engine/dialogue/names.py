"""Where a name ends. With few examples, the network tags "San" of "San José" or parts "Turks and Caicos"."""

from dataclasses import replace

import regex

from engine.corpus import Intent, Slot
from engine.dialogue import slots
from engine.dialogue.message import Message, Place, WordList, is_unspaced
from engine.dialogue.scene import Scene
from engine.results import SlotValue

_NAME_IN_A_SENTENCE = regex.compile(r"\p{Ll} \p{Lu}\p{Ll}")  # so the writer gives names their capitals
_SHORTENED = regex.compile(r"[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]")  # two consonants: St, Ft, Dr
_MOST_WORDS = 8
_QUOTED = regex.compile(r'"([^"]+)"|“([^”]+)”|«\s*([^»]+?)\s*»|「([^」]+)」')


def whole(scene: Scene, intent: Intent, message: Message) -> list[SlotValue]:
    """The tagged values, each name with just the words that belong to it."""
    by_name = slots.by_name(intent)
    done: list[SlotValue] = []
    rest = list(scene.tag(message.text, intent))
    while rest:
        value = rest.pop(0)
        slot = by_name[value.name]
        place = _quotation(message, value) if slots.is_free(scene, slot) else None
        if place is None and _takes_names(scene, slot):
            place = _Edges(scene, intent, message, slot, value, [*done, *rest]).find()
            if place is None:
                continue
        if place and place != (value.start, value.end):
            start, end = place
            if moved := slots.read(scene, slot, message.text[start:end]):
                value = replace(value, start=start, end=end, value=moved.typed, resolved=moved.resolved)
                rest = [other for other in rest if other.start >= end]
        done.append(value)
    return done


def _quotation(message: Message, value: SlotValue) -> Place | None:
    """Quotation marks say where a value ends."""
    places = (match.span(match.lastindex or 0) for match in _QUOTED.finditer(message.text))
    return next((place for place in places if place[0] <= value.start and value.end <= place[1]), None)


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
        self._scene, self._message, self._slot = scene, message, slot
        self._value, self._others = value, others
        self._likeness = scene.knowledge.likeness(slot)
        self._usage = scene.knowledge.usage(intent)
        self._has_capitals = value.value[:1].isupper() and any(
            message.text[start].islower() for start, _ in message.places
        )

    def find(self) -> Place | None:
        """None if it is no name at all."""
        value, places = self._value, self._message.places
        inside = [at for at, (start, _) in enumerate(places) if value.start <= start < value.end]
        if not inside:
            return value.start, value.end
        words = self._trimmed(inside) if self._likeness.is_capitalised and not self._is_known() else inside
        if not words:
            return None
        first, last = self._grown(words[0], words[-1])
        # The tag may also cover punctuation, such as the stop of "Jr."
        return (
            value.start if first == inside[0] else places[first][0],
            value.end if last == inside[-1] else places[last][1],
        )

    def _trimmed(self, tagged: list[int]) -> range:
        """Without the small words at its ends, other than an article. Empty if it is prose."""
        kept = [at for at in tagged if not self._is_small(at)]
        if not kept or self._is_prose(range(kept[0], kept[-1] + 1)):
            return range(0)
        first = kept[0]
        while first > tagged[0] and self._is_in(self._scene.phrases.articles, first - 1):
            first -= 1
        return range(first, kept[-1] + 1)

    def _grown(self, first: int, last: int) -> tuple[int, int]:
        while last - first < _MOST_WORDS:
            if self._is_hyphened(first, first - 1) or (self._has_capitals and self._opens(first - 1)):
                first -= 1
            elif more := self._is_hyphened(last + 1, last + 1) or self._goes_on(last + 1):
                last += more
            else:
                break
        return first, last

    def _is_prose(self, words: range) -> bool:
        """Ordinary words where a name could stand: "fly to see my family", "I'm angry"."""
        # A wrong guess would stay for the whole conversation, while no guess does no harm.
        is_lasting = self._slot.remember and not self._slot.required
        if is_lasting and all(map(self._is_usual, words)):
            return True
        if not self._value.value.islower():
            return False
        if any(map(self._is_never_in_a_name, words)):
            return True
        # Otherwise it is a name, unless this writer would have given one a capital.
        if is_lasting:
            return not self._message.text.islower()
        if self._usage.cue(self._message, self._value.start, self._value.end):
            return self._has_a_likelier_name()
        return _NAME_IN_A_SENTENCE.search(self._scene.message.text) is not None

    def _is_never_in_a_name(self, at: int) -> bool:
        """The "my" of "see my family", unlike the "of" of "isle of man"."""
        phrases = self._scene.phrases
        return (
            self._is_small(at)
            and self._message.words[at] not in self._likeness.words
            and not (self._is_in(phrases.links, at) or self._is_in(phrases.articles, at))
        )

    def _has_a_likelier_name(self) -> bool:
        """After "from" or "to", a value yields only to a name with a capital that has no other place."""
        tags = (
            self._tag(at)
            for at in range(1, len(self._message.places))
            if self._is_capital(at) and self._follows_on(at) and self._is_telling(at)
        )
        return any(tag is None or tag.name == self._value.name for tag in tags)

    def _is_small(self, at: int) -> bool:
        word = self._message.words[at]
        if self._is_capital(at) or is_unspaced(word):
            return False
        return not self._scene.knowledge.stem(word) or self._is_in(self._scene.phrases.negation, at)

    def _is_in(self, listed: WordList, at: int) -> bool:
        return bool(listed.find(Message(self._message.words[at])))

    def _opens(self, at: int) -> bool:
        """The "El" of "El Salvador". A sentence's first word has its capital anyway."""
        if at < 1 or not (self._follows_on(at) and self._follows_on(at + 1)) or self._tag(at):
            return False
        return self._is_capital(at) and len(self._message.words[at]) > 1 and not self._frames(at)

    def _goes_on(self, at: int) -> int:
        """How many words from here belong to the name."""
        if not self._follows_on(at) or self._is_taken(at):
            return 0
        words = self._message.words
        if self._is_telling(at):
            if self._has_capitals and self._is_capital(at):
                return 1
            if is_unspaced(words[at]) and is_unspaced(words[at - 1]):
                return 0 if self._is_known() else 1
        return 2 if self._is_in(self._scene.phrases.links, at) and self._is_linked(at + 1) else 0

    def _is_linked(self, at: int) -> bool:
        """Whether the word after an "and" or an "of" is the rest of the name."""
        if not self._follows_on(at) or not self._is_telling(at) or self._is_taken(at) or self._is_known():
            return False
        if self._has_capitals:
            return self._is_capital(at)
        is_closed = any(word in self._usage.cues for word in self._message.words[at + 1 : at + 2])
        return is_closed or self._tag(at) is not None

    def _is_hyphened(self, at: int, new: int) -> bool:
        """Whether a hyphen before this word joins the new one to the name: Saint-Étienne, not Paris-Rome."""
        if self._gap_before(at) != "-":
            return False
        tag = self._tag(new)
        return tag is None or tag.resolved is None or not self._is_taken(new)

    def _follows_on(self, at: int) -> bool:
        """With no punctuation before it, other than the stop of "St. Ives"."""
        gap = self._gap_before(at)
        if gap == ". ":
            return _SHORTENED.fullmatch(self._message.at(self._message.places[at - 1])) is not None
        return gap in ("", " ")

    def _gap_before(self, at: int) -> str | None:
        places = self._message.places
        return self._message.text[places[at - 1][1] : places[at][0]] if 0 < at < len(places) else None

    def _is_capital(self, at: int) -> bool:
        return self._message.text[self._message.places[at][0]].isupper()

    def _is_usual(self, at: int) -> bool:
        return self._usage.has_exactly(self._scene.knowledge.stem(self._message.words[at]))

    def _frames(self, at: int) -> bool:
        """Whether the intent's utterances put this word around their values."""
        return self._message.words[at] in self._usage.cues or self._is_usual(at)

    def _is_telling(self, at: int) -> bool:
        return bool(self._scene.knowledge.stem(self._message.words[at])) and not self._frames(at)

    def _is_known(self) -> bool:
        return slots.is_known(self._scene, self._slot, self._value.value)

    def _tag(self, at: int) -> SlotValue | None:
        start = self._message.places[at][0]
        return next((other for other in self._others if other.start <= start < other.end), None)

    def _is_taken(self, at: int) -> bool:
        """As another slot's only value. If that slot has a second, this word is likelier part of the name."""
        tag = self._tag(at)
        return tag is not None and sum(other.name == tag.name for other in (self._value, *self._others)) == 1
