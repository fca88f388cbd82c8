"""Counting the sentences of a grammar, and writing any one of them by its number."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from engine import limits
from engine.formats.marks import Piece

_CHARACTERS_A_STEP = 10  # so that the limits on steps bound the text too


class Symbol(NamedTuple):
    key: str  # `~alias` or `@slot`, which may end in `#variation`
    is_optional: bool


Sentence = tuple[str | Symbol, ...]
Rules = Mapping[str, list[Sentence]]


class Size(NamedTuple):
    readings: int
    steps: int  # to write its longest reading


class GrammarError(Exception):
    pass


class Grammar:
    def __init__(self, own: Rules, shared: Rules) -> None:
        self._own, self._shared = own, shared
        self._sizes: dict[str, Size] = {}
        self._starts: dict[str, list[int]] = {}  # the number at which each of a rule's sentences begins

    def rule(self, key: str) -> list[Sentence]:
        """An alias that is not defined stands for its own name."""
        return self._own.get(key) or self._shared.get(key) or [(key[1:],)]

    def plain_texts(self, key: str) -> list[str]:
        return [s[0] for s in self.rule(key) if len(s) == 1 and isinstance(s[0], str)]

    def size(self, sentence: Sentence, depth: int = 0) -> Size:
        count, steps = 1, len(sentence)
        for part in sentence:
            if isinstance(part, Symbol):
                inner = self._size_of(part.key, depth)
                count, steps = count * (inner.readings + part.is_optional), steps + inner.steps
            else:
                steps += len(part) // _CHARACTERS_A_STEP
            if steps > limits.UTTERANCE_CHARACTERS:
                raise GrammarError(
                    f"A sentence expands past the limit of {limits.UTTERANCE_CHARACTERS:,} parts. Shorten it."
                )
        return Size(count, steps)

    def _size_of(self, key: str, depth: int) -> Size:
        if key not in self._sizes:
            name = f"{key[0]}[{key[1:]}]"
            if depth > limits.NESTING:
                raise GrammarError(
                    f"{name} refers to itself, or is nested deeper than the limit of {limits.NESTING}. "
                    "Remove the loop."
                )
            if key[0] == "@" and not (self._own.get(key) or self._shared.get(key)):
                raise GrammarError(f"{name} has no values. Define it, or add the file that does.")
            sizes = [self.size(sentence, depth + 1) for sentence in self.rule(key)]
            *self._starts[key], count = accumulate((size.readings for size in sizes), initial=0)
            self._sizes[key] = Size(count, max(size.steps for size in sizes))
        return self._sizes[key]

    def write(self, sentence: Sentence, number: int) -> list[Piece]:
        """With one space where optional parts were left out. `size` has to be asked first."""
        pieces: list[Piece] = []
        is_after_space = True
        for text, slot in self._pieces(sentence, number):
            if text and (text := text.lstrip() if is_after_space else text):
                pieces.append(Piece(text, slot))
                is_after_space = text[-1] == " "
        return pieces

    def _pieces(self, sentence: Sentence, number: int) -> Iterator[Piece]:
        for part in sentence:
            if isinstance(part, str):
                yield Piece(part)
                continue
            count = self._sizes[part.key].readings
            number, own = divmod(number, count + part.is_optional)
            if own < count:
                at = bisect_right(self._starts[part.key], own) - 1
                inner = self._pieces(self.rule(part.key)[at], own - self._starts[part.key][at])
                if part.key[0] == "@":
                    value = " ".join("".join(text or "" for text, _ in inner).split())
                    yield Piece(value, part.key[1:].partition("#")[0])
                else:
                    yield from inner
