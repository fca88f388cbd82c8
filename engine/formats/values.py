"""Finding slot values in a text, for formats that give no offsets."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from unicodedata import normalize

import regex

from engine.corpus import Span
from engine.text.tokens import WORD_CHARACTER

_WORD_CHARACTER = regex.compile(WORD_CHARACTER, regex.V1)
_LOOKALIKES = str.maketrans("İ\u00a0\u202f’", "i  '")  # İ is the one letter whose lower case is longer


def find(text: str, values: Iterable[tuple[str, str]]) -> tuple[Span, ...]:
    """Whole words only, longest value first, and in another case only where the exact case is absent.

    Slots that share a value take its occurrences in turn. Every mention counts, except of a bare
    number: a second "2" is rarely the same thing as the first.
    """
    slots_by_value: dict[str, list[str]] = {}
    for slot, value in values:
        if value and not value.isspace():
            slots_by_value.setdefault(value, []).append(slot)
    spans: list[Span] = []
    taken = bytearray(len(text))
    for value in sorted(slots_by_value, key=len, reverse=True):
        slots = slots_by_value[value]
        places = list(_free(text, value, taken))
        if len(places) < len(slots):
            places = max(places, *(list(_free(_loose(text), form, taken)) for form in _forms(value)), key=len)
        for turn, (start, end) in enumerate(places[: len(slots)] if value.isdigit() else places):
            spans.append(Span(start, end, slots[turn % len(slots)]))
            taken[start:end] = b"\1" * (end - start)
    return tuple(sorted(spans, key=attrgetter("start")))


def _free(text: str, value: str, taken: bytearray) -> Iterator[tuple[int, int]]:
    start = text.find(value)
    while start >= 0:
        end = start + len(value)
        if _is_boundary(text, start) and _is_boundary(text, end) and taken.find(1, start, end) < 0:
            yield start, end
            start = text.find(value, end)
        else:
            start = text.find(value, start + 1)


def _is_boundary(text: str, at: int) -> bool:
    if at == 0 or at == len(text):
        return True
    before, after = text[at - 1], text[at]
    if before == " " or after == " ":
        return True
    if before.isdigit() and after in ".,:":  # inside 2.5, 1,250 or 10:30
        return not text[at + 1 : at + 2].isdigit()
    if after.isdigit() and before in ".,:":
        return not text[at - 2 : at - 1].isdigit()
    return not (_continues_word(before) and _continues_word(after))


@lru_cache(maxsize=4096)
def _continues_word(character: str) -> bool:
    # Korean joins its particles to the word before, so there a value may end at any syllable.
    return bool(_WORD_CHARACTER.match(character)) and not "가" <= character <= "힣"


def _loose(text: str) -> str:
    """One case, one kind of space and one apostrophe, at the same offsets."""
    return text.lower() if text.isascii() else text.translate(_LOOKALIKES).lower()


def _forms(value: str) -> list[str]:
    value = value.strip()
    if value.isascii():
        return [_loose(value)]
    return [_loose(value), _loose(normalize("NFC", value)), _loose(normalize("NFD", value))]
