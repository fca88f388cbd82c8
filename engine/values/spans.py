"""Reconcile the spans that the network tagged with the values that the slot types find."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from engine.corpus import Slot
from engine.results import SlotValue
from engine.text import tokens
from engine.values.base import Found, overlap
from engine.values.types import SlotTypes

# The slot that the words around a place point to, as "from" points to an origin.
Cue = Callable[[int, int], str | None]


def reconcile(
    text: str, tagged: Sequence[SlotValue], slots: Sequence[Slot], types: SlotTypes, today: date, cue: Cue
) -> tuple[SlotValue, ...]:
    """The network says which slot a value fills. The type says where the value ends and what it means."""
    reading = _Reading(text, slots, types, today)
    values = [checked for value in tagged if (checked := reading.checked(value))]
    for type_name, place in reading.found:
        values = reading.with_untagged(values, type_name, place, cue)
    filled = _filled(values)
    kept = {
        value.start: value
        for value in reversed(values)
        if value.resolved is not None or value.name not in filled
    }
    return tuple(kept[start] for start in sorted(kept))


class _Reading:
    """A text as the types of an intent's slots see it."""

    def __init__(self, text: str, slots: Sequence[Slot], types: SlotTypes, today: date) -> None:
        self._text, self._types, self._today = text, types, today
        self._type_of = {slot.name: slot.type for slot in slots}
        self.found = _longest(text, {slot.type for slot in slots}, types, today)

    def checked(self, value: SlotValue) -> SlotValue | None:
        """A tagged value with the ends and the meaning that its type gives it. None if the tag is wrong."""
        name = self._type_of.get(value.name, "")
        if any(
            other != name and _is_inside(value, place) and self._is_distinct(other)
            for other, place in self.found
        ):
            return None  # the 12 of "12 March" is no number of seats
        if (value_type := self._types.get(name)) is None:
            return value
        of_its_type = [place for other, place in self.found if other == name]
        own = next((place for place in of_its_type if overlap(place, value)), None)
        is_only_slot = list(self._type_of.values()).count(name) == 1
        if of_its_type and not own and is_only_slot and value_type.distinct:
            return None  # in "fly 2 berlin tomorrow", the 2 is no date
        resolved = None if own and value_type.distinct else value_type.resolve(value.value, self._today)
        if own and (resolved in (None, own.resolved) or _is_inside(value, own)):
            return self._value(value.name, own)
        return replace(value, resolved=resolved)

    def with_untagged(
        self, values: list[SlotValue], type_name: str, place: Found, cue: Cue
    ) -> list[SlotValue]:
        """What a type found and the network passed over goes to an empty slot of that type."""
        rivals = [value for value in values if overlap(value, place)]
        is_tagged = any(self._type_of.get(rival.name) == type_name for rival in rivals)
        if is_tagged or (rivals and not self._is_distinct(type_name)):
            return values
        if place.resolved == 1 and self._text[place.start].isalpha() and not cue(place.start, place.end):
            return values  # an article, as in "un vuelo", or the "one" of "one way"
        filled = _filled(values)
        empty = [slot for slot, name in self._type_of.items() if name == type_name and slot not in filled]
        if not empty:
            return values
        pointed = cue(place.start, place.end) if len(empty) > 1 else None
        return [
            *(value for value in values if value not in rivals),
            *(rest for rival in rivals if (rest := self._without(rival, place))),
            self._value(pointed if pointed in empty else empty[0], place),
        ]

    def _without(self, value: SlotValue, taken: Found) -> SlotValue | None:
        """What is left of "Pune tomorrow" once the date is taken out."""
        text = self._text
        start, end = (value.start, taken.start) if value.start < taken.start else (taken.end, value.end)
        words = [(a, b) for a, b in tokens.offsets(text[start:end]) if text[start + a].isalnum()]
        if not words:
            return None
        start, end = start + words[0][0], start + words[-1][1]
        value_type, typed = self._types.get(self._type_of.get(value.name, "")), text[start:end]
        resolved = value_type.resolve(typed, self._today) if value_type else typed
        return SlotValue(value.name, start, end, typed, resolved)

    def _value(self, slot: str, place: Found) -> SlotValue:
        return SlotValue(slot, place.start, place.end, self._text[place.start : place.end], place.resolved)

    def _is_distinct(self, type_name: str) -> bool:
        value_type = self._types.get(type_name)
        return value_type is not None and value_type.distinct


def _filled(values: list[SlotValue]) -> set[str]:
    return {value.name for value in values if value.resolved is not None}


def _longest(text: str, names: set[str], types: SlotTypes, today: date) -> list[tuple[str, Found]]:
    """What each type finds, less what lies inside a longer value."""
    found = [
        (name, place)
        for name in sorted(names)
        if (kind := types.get(name))
        for place in kind.find(text, today)
    ]
    if len({name for name, _ in found}) < 2:
        return found
    return [
        (name, place)
        for name, place in found
        if not any(_is_inside(place, other) and place[:2] != other[:2] for _, other in found)
    ]


def _is_inside(inner: Found | SlotValue, outer: Found | SlotValue) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
