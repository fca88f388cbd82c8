"""Filling the gaps of templates, such as `fly to {city}`, with values of their slots."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import cycle

from engine import limits
from engine.corpus import Slot
from engine.formats import marks
from engine.formats.builder import Builder
from engine.formats.marks import Piece

_UTTERANCES_A_TEMPLATE = 3
_BUILT_IN = {
    "number": ["2", "15", "7", "120", "40"],
    "time": ["10:30", "18:00", "7:15"],
    "email": ["kim@example.com", "a.silva@example.org", "info@example.net"],
}
_DAYS = (date(2030, 3, 4), date(2030, 7, 19), date(2030, 11, 23))


def fill(builder: Builder) -> None:
    values = _Values(builder)
    for draft, pieces, where in builder.templates.values():
        gaps = {slot: draft.slots.get(slot) or Slot(slot) for text, slot in pieces if slot and text is None}
        for _ in range(_UTTERANCES_A_TEMPLATE):
            filled = [
                Piece(values.next(gaps[slot]), slot) if slot and text is None else Piece(text, slot)
                for text, slot in pieces
            ]
            if sum(len(text or "") for text, _ in filled) > limits.UTTERANCE_CHARACTERS:
                why = f"Filled in, it is past the limit of {limits.UTTERANCE_CHARACTERS:,} characters."
                builder.skip(where, f"{why} Shorten it or its slots' values.")
                break
            utterance = marks.join(filled)
            if utterance.text.strip() not in draft.said:
                builder.add_example(draft, utterance, where)
        for name, slot in gaps.items():
            if values.is_unknown(slot):
                what = f"The file has no value for {name!r}, so its name stands in. Write real values."
                builder.todo(draft, f"slot {name!r}", what)


class _Values:
    """Takes turns through each type's values, so that many templates show many of them."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._marked: dict[str, dict[str, None]] = defaultdict(dict)
        self._turns: dict[str, Iterator[str] | None] = {}
        for draft in builder.drafts.values():
            for utterance in draft.utterances:
                for slot, value in utterance.values:
                    self._marked[slot][value] = None

    def next(self, slot: Slot) -> str:
        turns = self._of(slot)
        return next(turns) if turns else re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", slot.name).lower()

    def is_unknown(self, slot: Slot) -> bool:
        return self._of(slot) is None

    def _of(self, slot: Slot) -> Iterator[str] | None:
        own, shared = f"slot {slot.name}", f"type {slot.type}"
        if shared not in self._turns:
            values = self._listed(slot.type)
            self._turns[shared] = cycle(values) if values else None
        if own not in self._turns:
            self._turns[own] = cycle(self._marked[slot.name]) if self._marked[slot.name] else None
        return self._turns[shared] or self._turns[own]

    def _listed(self, name: str) -> list[str]:
        if declared := self._builder.types.get(name):
            return [said for value, synonyms in declared.values.items() for said in (value, *synonyms)]
        return _dates(self._builder.settings.language) if name == "date" else _BUILT_IN.get(name, [])


def _dates(language: str) -> list[str]:
    from babel import dates, localedata

    locale = language if localedata.exists(language) else "en"
    return [
        written
        for day in _DAYS
        for written in (
            dates.format_date(day, "EEEE", locale=locale),
            dates.format_skeleton("MMMMd", day, locale=locale),
        )
    ]
