"""Finds utterances by their words, tags and use, many times quicker than a database reads through them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import filterfalse
from typing import NamedTuple

from engine.text import tokens


class Query(NamedTuple):
    """An empty part matches everything."""

    words: str = ""  # anywhere, in any case and with any accents
    slot: str = ""
    tagged: bool | None = None
    test_only: bool | None = None


class Finder:
    """The utterances of one intent, by their numbers."""

    def __init__(self) -> None:
        self._texts: dict[int, str] = {}
        self._whole: str | None = None  # one look at it can rule the whole intent out
        self._by_slot: dict[str, set[int]] = defaultdict(set)
        self._tagged: set[int] = set()
        self._test_only: set[int] = set()

    def put(self, number: int, text: str, slots: Iterable[str], *, test_only: bool) -> None:
        self._texts[number], self._whole = tokens.fold(text), None
        for slot in slots:
            self._by_slot[slot].add(number)
            self._tagged.add(number)
        if test_only:
            self._test_only.add(number)

    def drop(self, number: int) -> None:
        del self._texts[number]
        for numbers in (self._tagged, self._test_only, *self._by_slot.values()):
            numbers.discard(number)

    def find(self, query: Query) -> list[int]:
        """In order."""
        found = self._containing(query.words)
        for wanted, numbers in (
            (bool(query.slot) or None, self._by_slot.get(query.slot, set())),
            (query.tagged, self._tagged),
            (query.test_only, self._test_only),
        ):
            if wanted and found is self._texts:
                found = numbers
            elif wanted is not None:
                found = list((filter if wanted else filterfalse)(numbers.__contains__, found))
        return sorted(found)

    def _containing(self, words: str) -> Collection[int]:
        if not words:
            return self._texts
        if self._whole is None:
            self._whole = "\n".join(self._texts.values())
        words = tokens.fold(words) or words
        return [n for n, text in self._texts.items() if words in text] if words in self._whole else ()
