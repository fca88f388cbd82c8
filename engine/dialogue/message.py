"""A message as words with their places, and the phrases to look for in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.results import Parse
from engine.text import tokens

Place = tuple[int, int]  # start and end in the text
FULL_STOPS = " \t\r\n.!。"  # to strip from the ends of a value

_SHORTEST_MISSPELT = 6
_PUNCTUATION = regex.compile(r"\p{P}")
_UNSPACED = regex.compile(tokens.UNSPACED)
_SKIN_TONE = regex.compile(r"\p{Emoji_Modifier}")


class Message:
    __slots__ = ("_typed", "places", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self._typed: Message | None = None
        found = [
            (word, place) for place in tokens.offsets(text) if (word := _word(text[place[0] : place[1]]))
        ]
        self.words = tuple(word for word, _ in found)  # folded, without punctuation
        self.places = [place for _, place in found]

    @property
    def typed(self) -> "Message":
        """As it was before anything was blanked."""
        return self._typed or self

    def without(self, places: Iterable[Place]) -> "Message":
        """With those places blanked, so that the rest keeps its offsets."""
        text = self.text
        for start, end in places:
            text = text[:start] + " " * (end - start) + text[end:]
        if text is self.text:
            return self
        rest = Message(text)
        rest._typed = self.typed
        return rest

    def frame(self, parse: Parse) -> "Message":
        """The words around its values."""
        return self.without((value.start, value.end) for value in parse.slots)

    def at(self, place: Place) -> str:
        return self.text[place[0] : place[1]]

    def places_of(self, phrases: Iterable[str]) -> list[Place]:
        return WordList(phrases).find(self)

    def before(self, position: int) -> tuple[str, ...]:
        return self.words[: bisect_right(self.places, position, key=itemgetter(1))]

    def after(self, position: int) -> tuple[str, ...]:
        return self.words[bisect_left(self.places, position, key=itemgetter(0)) :]


class WordList:
    def __init__(self, phrases: Iterable[str]) -> None:
        self.phrases = [Message(phrase) for phrase in phrases]
        self._by_first: dict[str, list[tuple[str, ...]]] = {}
        for words in sorted((phrase.words for phrase in self.phrases), key=len, reverse=True):
            if words:
                self._by_first.setdefault(words[0], []).append(words)

    def find(self, message: Message) -> list[Place]:
        """The longest phrase at each place, never overlapping."""
        if self._by_first.keys().isdisjoint(message.words):
            return []
        found, at = [], 0
        while at < len(message.words):
            for phrase in self._by_first.get(message.words[at], ()):
                if message.words[at : at + len(phrase)] == phrase:
                    found.append((message.places[at][0], message.places[at + len(phrase) - 1][1]))
                    at += len(phrase) - 1
                    break
            at += 1
        return found

    def is_misspelt_as(self, word: str) -> bool:
        """Whether the word is one slip away from one of the longer single words."""
        singles = [first for first, phrases in self._by_first.items() if (first,) in phrases]
        near = process.extractOne(word, singles, scorer=OSA.distance, score_cutoff=1)
        return near is not None and len(near[0]) >= _SHORTEST_MISSPELT

    def is_all_of(self, message: Message) -> bool:
        found = self.find(message)
        return bool(found) and not message.without(found).words

    def opening(self, message: Message) -> Place | None:
        found = self.find(message)
        return found[0] if found and found[0][0] == message.places[0][0] else None


def is_unspaced(word: str) -> bool:
    return _UNSPACED.match(word) is not None


@lru_cache(maxsize=8192)
def _word(token: str) -> str:
    return "" if _PUNCTUATION.fullmatch(token) else _SKIN_TONE.sub("", tokens.fold(token))
