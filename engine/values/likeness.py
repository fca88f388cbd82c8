"""What a text slot's values look like, judged from its examples."""

from collections.abc import Sequence
from math import ceil

import regex

from engine.text import tokens

_ENOUGH_EXAMPLES = 3
_MANY_EXAMPLES = 20  # enough to say what a value never has
_NEARLY_ALL = 0.9
_FEW_WORDS = 3
_PREFIXED = regex.compile(r"([A-Za-z]{2,})\d+")
_ADDRESS = regex.compile(r"\w[.@][a-z]{2}")  # of a file, a site or a mailbox
_FRACTION = regex.compile(r"\d+[.,/]\d+")  # a price or a date
_UNSPACED = regex.compile(tokens.UNSPACED)


class Likeness:
    def __init__(self, examples: Sequence[str]) -> None:
        self.example = examples[0] if examples else ""
        self._known = frozenset(map(tokens.gist, examples))
        judged = examples if len(examples) >= _ENOUGH_EXAMPLES else ()
        lengths = sorted(map(_length, judged))

        def share(count: int) -> float:
            return count / len(judged) if judged else 0.0

        digits = share(sum(map(_has_digit, judged)))
        self._needs_digit = digits >= _NEARLY_ALL
        self._needs_letter = bool(judged) and not digits
        self._needs_at = share(sum("@" in example for example in judged)) >= _NEARLY_ALL
        self._is_wordy = bool(judged) and not any(map(_ADDRESS.search, judged))
        # An order id or a file name: one token, however long the sentence around it.
        self.is_code = share(sum(map(_is_code, judged))) >= 0.7
        self._shortest = min([3, *map(len, judged)])
        # A short number is a count or a day, unless the codes are that short themselves.
        self._shortest_number = min([4, *(len(code) for code in judged if code.isdecimal())])
        starts = (_PREFIXED.fullmatch(code) for code in judged if self.is_code)
        self._prefixes = {match[1].lower() for match in starts if match}  # the "ORD" of ORD1234
        # A complaint or an address: a phrase of any length. So too a slot that nobody gave an example for.
        self.is_phrase = not examples or (not self.is_code and share(sum(n > 1 for n in lengths)) >= 0.5)
        self.is_capitalised = share(sum(example[:1].isupper() for example in judged)) >= 0.7
        self.words = frozenset(word for known in self._known for word in known.split())
        self._bars_digit = not digits and len(examples) >= _MANY_EXAMPLES
        self._bars_fraction = not any(map(_FRACTION.fullmatch, judged))
        self._most_words = max([_FEW_WORDS, *lengths]) + 1

    def knows(self, text: str) -> bool:
        return tokens.gist(text) in self._known

    def allows(self, text: str) -> bool:
        if not text.strip():
            return False
        if self.knows(text):
            return True
        if (self._needs_at and "@" not in text) or (self._needs_letter and not any(map(str.isalpha, text))):
            return False
        if self._needs_digit and not _has_digit(text.split()[-1] if self.is_code else text):
            return False
        if self.is_phrase:
            return True
        is_like = self._is_like_a_code if self.is_code else self._is_like_a_name
        return _length(text) <= self._most_words and is_like(text)

    def _is_like_a_code(self, text: str) -> bool:
        shortest = max(self._shortest, self._shortest_number) if text.isdecimal() else self._shortest
        return len(text) >= shortest and not (self._bars_fraction and _FRACTION.fullmatch(text))

    def _is_like_a_name(self, text: str) -> bool:
        return not (self._bars_digit and _has_digit(text)) and not (self._is_wordy and _ADDRESS.search(text))

    def with_prefix(self, text: str, place: tuple[int, int]) -> tuple[int, int]:
        """The place of all of "ORD 1234", given that of its number."""
        start, end = place
        if self._prefixes and text[start:end].isdecimal() and text[:start].endswith(" "):
            word = text[: start - 1].rpartition(" ")[2]
            if word.lower() in self._prefixes:
                return start - 1 - len(word), end
        return place

    def joined(self, text: str) -> str:
        """ "ORD 1234" as the examples write it."""
        prefix, _, number = text.partition(" ")
        return prefix + number if number.isdecimal() and prefix.lower() in self._prefixes else text

    def codes(self, text: str) -> list[tuple[int, int]]:
        """The places of the tokens that could be this slot's value."""
        places = tokens.offsets(text) if self.is_code else []
        return [
            (start, end)
            for start, end in places
            if _is_code(text[start:end]) and self.allows(text[start:end])
        ]


def _length(text: str) -> int:
    """In words. Without spaces, a name has about three characters."""
    return max(len(text.split()), ceil(len(_UNSPACED.findall(text)) / 3))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _is_code(text: str) -> bool:
    return " " not in text and (_has_digit(text) or "." in text.strip(".") or "/" in text[:-1])
