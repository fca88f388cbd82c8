"""What every slot type can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

import regex

from engine.results import Resolved, SlotValue
from engine.text import tokens

# Word boundaries that also hold in scripts written without spaces.
START = rf"(?:(?<!{tokens.WORD_CHARACTER})|(?={tokens.UNSPACED}))"
END = rf"(?:(?!{tokens.WORD_CHARACTER})|(?<={tokens.UNSPACED}))"


class Found(NamedTuple):
    start: int
    end: int
    resolved: Resolved


class ValueType(ABC):
    # Its values are hard to mistake for other text, so they are taken out of a text slot that swallowed one.
    distinct = True
    open = False  # it takes any text
    choices: tuple[str, ...] = ()  # every value that it takes, if there is such a list

    @abstractmethod
    def find(self, text: str, today: date) -> list[Found]:
        """Values anywhere in a message, in order. It errs towards finding too little."""

    def resolve(self, text: str, today: date) -> Resolved | None:
        """The value of a text that was meant as one."""
        found = self.find(text, today)
        return found[0].resolved if len(found) == 1 else None

    @abstractmethod
    def example(self, today: date) -> str:
        """A value to show to someone who is stuck, or nothing."""


def overlap(one: Found | SlotValue, other: Found | SlotValue) -> bool:
    return one.start < other.end and other.start < one.end


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for folded text that prefers the longest phrase, and matches nothing if there is none."""
    ordered = sorted({tokens.fold(phrase) for phrase in phrases}, key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(regex.escape(phrase, literal_spaces=True) for phrase in ordered) or '(?!)'})"


def search_folded(pattern: regex.Pattern[str], text: str) -> Iterator[tuple[int, int, regex.Match[str]]]:
    """Matches whatever the case and accents, each with its place in the text as typed."""
    if text.isascii():
        yield from ((*match.span(), match) for match in pattern.finditer(text.lower()))
        return
    pieces = [tokens.fold(character) for character in text]
    origins = [place for place, piece in enumerate(pieces) for _ in piece] + [len(text)]
    for match in pattern.finditer("".join(pieces)):
        yield origins[match.start()], max(origins[match.end()], origins[match.end() - 1] + 1), match
