"""Reconcile the spans that the network tagged with the values that the slot types find."""

from collections.abc import Callable, Sequence
from datetime import date

from engine.corpus import Slot
from engine.results import SlotValue
from engine.text import tokens
from engine.values.base import Found
from engine.values.types import SlotTypes

# The slot that the words around a place point to, as "from" points to an origin.
Cue = Callable[[int, int], str | None]


def reconcile(
    text: str, tagged: Sequence[SlotValue], slots: Sequence[Slot], types: SlotTypes, today: date, cue: Cue
) -> tuple[SlotValue, ...]:
    """The network says which slot a value fills. The type says where the value ends and what it means."""
    type_names = {slot.name: slot.type for slot in slots}
    found = _longest(text, {slot.type for slot in slots}, types, today)
    values = []
    for value in tagged:
        name = type_names.get(value.name, "")
        if any(
            other != name and _is_inside(value, place) and _is_distinct(types, other)
            for other, place in found
        ):
            continue  # the 12 of "12 March" is no number of seats
        if (value_type := types.get(name)) is None:
            values.append(value)
            continue
        own = [place for other, place in found if other == name and _overlap(place, value)]
        is_only_slot = list(type_names.values()).count(name) == 1
        if not own and is_only_slot and value_type.distinct and any(other == name for other, _ in found):
            continue  # in "fly 2 berlin tomorrow", the 2 is no date
        resolved = None if own and value_type.distinct else value_type.resolve(value.value, today)
        if own and (resolved is None or _is_inside(value, own[0]) or resolved == own[0].resolved):
            values.append(_value(text, value.name, own[0]))
        else:
            values.append(SlotValue(value.name, value.start, value.end, value.value, resolved))

    for name, place in found:
        rivals = [value for value in values if _overlap(value, place)]
        if any(type_names.get(rival.name) == name for rival in rivals) or (
            rivals and not _is_distinct(types, name)
        ):
            continue
        if place.resolved == 1 and text[place.start].isalpha() and not cue(place.start, place.end):
            continue  # an article, as in "un vuelo", or the "one" of "one way"
        filled = {value.name for value in values if value.resolved is not None}
        if empty := [slot.name for slot in slots if slot.type == name and slot.name not in filled]:
            pointed = cue(place.start, place.end) if len(empty) > 1 else None
            values = [value for value in values if value not in rivals]
            values += [
                rest for rival in rivals if (rest := _without(text, rival, place, type_names, types, today))
            ]
            values.append(_value(text, pointed if pointed in empty else empty[0], place))

    filled = {value.name for value in values if value.resolved is not None}
    kept = {
        value.start: value
        for value in reversed(values)
        if value.resolved is not None or value.name not in filled
    }
    return tuple(kept[start] for start in sorted(kept))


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


def _without(
    text: str, value: SlotValue, taken: Found, type_names: dict[str, str], types: SlotTypes, today: date
) -> SlotValue | None:
    """What is left of "Pune tomorrow" once the date is taken out."""
    start, end = (value.start, taken.start) if value.start < taken.start else (taken.end, value.end)
    words = [(a, b) for a, b in tokens.offsets(text[start:end]) if text[start + a].isalnum()]
    if not words:
        return None
    start, end = start + words[0][0], start + words[-1][1]
    value_type = types.get(type_names.get(value.name, ""))
    typed = text[start:end]
    return SlotValue(value.name, start, end, typed, value_type.resolve(typed, today) if value_type else typed)


def _value(text: str, name: str, place: Found) -> SlotValue:
    return SlotValue(name, place.start, place.end, text[place.start : place.end], place.resolved)


def _is_distinct(types: SlotTypes, name: str) -> bool:
    value_type = types.get(name)
    return value_type is not None and value_type.distinct


def _is_inside(inner: Found | SlotValue, outer: Found | SlotValue) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _overlap(one: Found | SlotValue, other: Found | SlotValue) -> bool:
    return one.start < other.end and other.start < one.end
