"""Patterns that expand: `(book|get) me a [cheap] flight to {destination}`.

A pattern is a tree that knows how many ways each branch can be said, so any one expansion is built alone.
"""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import gcd, prod

from engine import limits
from engine.corpus import Span, Utterance
from engine.errors import EngineError

DEPTH = 10
_PATIENCE = 200  # repeats in a row after which a way of drawing counts as spent

_PIECE = re.compile(
    r"""
      \\(?P<escaped>[][(){}|\\])
    | \[(?P<value>[^][(){}|]+)\]\((?P<tag>[\w.-]+)\)
    | \{(?P<slot>[\w.-]+)\}
    | (?P<mark>[][()|])
    | [^][(){}|\\]+ | .
    """,
    re.VERBOSE | re.DOTALL,
)
_SPACES = re.compile(r"\s+")
_CLOSES = {"(": ")", "[": "]"}
_HUGS_THE_WORD_BEFORE = tuple(",.?!")

Words = tuple[str, str]  # text, and the slot that it is a value of, if any


class PatternError(EngineError):
    def __init__(self, message: str) -> None:
        super().__init__(message, "bad-pattern")


@dataclass(frozen=True, slots=True)
class _Values:
    slot: str
    values: Sequence[str]

    @property
    def count(self) -> int:
        return len(self.values)

    def nth(self, index: int, said: list[Words]) -> None:
        said.append((self.values[index], self.slot))

    def draw(self, share: Callable[[], float], said: list[Words]) -> None:
        said.append((self.values[int(share() * len(self.values))], self.slot))


class _Choice:
    """One of several branches, each a run of parts."""

    def __init__(self, branches: Sequence[Sequence["_Choice | _Values"]]) -> None:
        self._branches = [(parts, prod(part.count for part in parts)) for parts in branches]
        self.count: int = sum(count for _, count in self._branches)

    def nth(self, index: int, said: list[Words]) -> None:
        for parts, count in self._branches:
            if index < count:
                for part in parts:
                    index, own = divmod(index, part.count)
                    part.nth(own, said)
                return
            index -= count

    def draw(self, share: Callable[[], float], said: list[Words]) -> None:
        """Each branch is as likely as any other, however many values it holds."""
        for part in self._branches[int(share() * len(self._branches))][0]:
            part.draw(share, said)


class Pattern:
    def __init__(self, text: str, values: Mapping[str, Sequence[str]]) -> None:
        """`values` has what each `{slot}` stands for."""
        if len(text) > limits.UTTERANCE_CHARACTERS:
            limit = f"{limits.UTTERANCE_CHARACTERS:,}"
            raise PatternError(f"A pattern can have at most {limit} characters. Split it in two.")
        self.text = text
        self._values = values
        self._tree = self._group(_PIECE.finditer(text), "", 0)

    @property
    def count(self) -> int:
        """The ways to say it, of which some may read the same."""
        return self._tree.count

    def expansions(self, seed: int = 0) -> Iterator[Utterance]:
        """Different utterances in a shuffled order, so that the first few are a fair sample."""
        chance, seen = random.Random(seed), set[str]()
        for attempts in (self._drawn(chance), self._numbered(chance)):
            repeats = 0
            for said in attempts:
                utterance = _joined(said, self.text)
                if utterance and utterance.text not in seen:
                    repeats = 0
                    seen.add(utterance.text)
                    yield utterance
                elif (repeats := repeats + 1) > _PATIENCE + len(seen) // 10:
                    break

    def _drawn(self, chance: random.Random) -> Iterator[list[Words]]:
        for _ in range(min(self.count, _PATIENCE)):
            said: list[Words] = []
            self._tree.draw(chance.random, said)
            yield said

    def _numbered(self, chance: random.Random) -> Iterator[list[Words]]:
        """Every expansion once: a stride that shares no factor with their number visits them all."""
        count, stride = self.count, self.count * 618_034 // 1_000_000
        while gcd(stride, count) != 1:
            stride += 1
        first = chance.randrange(count)
        for step in range(count):
            said: list[Words] = []
            self._tree.nth((first + step * stride) % count, said)
            yield said

    def _group(self, pieces: Iterator[re.Match[str]], opener: str, depth: int) -> _Choice:
        if depth > DEPTH:
            raise PatternError(f"A pattern's brackets can be at most {DEPTH} deep. Split it in two.")
        branches: list[list[_Choice | _Values]] = [[]]
        for piece in pieces:
            mark = piece["mark"]
            if mark in _CLOSES:
                branches[-1].append(self._group(pieces, mark, depth + 1))
            elif mark == "|" and opener:
                branches.append([])
            elif opener and mark == _CLOSES[opener]:
                if opener == "[":
                    branches.append([])
                elif len(branches) == 1:  # no choice, so the brackets are the author's own
                    branches = [[_Values("", "("), *branches[0], _Values("", ")")]]
                return _Choice(branches)
            else:
                branches[-1].append(self._leaf(piece))
        if opener:
            raise PatternError(
                f"This pattern opens a {opener} that it never closes. Add the {_CLOSES[opener]}."
            )
        return _Choice(branches)

    def _leaf(self, piece: re.Match[str]) -> _Values:
        if slot := piece["slot"]:
            if not self._values.get(slot):
                raise PatternError(
                    f"No value is known for {{{slot}}} yet. Tag one first, as in [Goa]({slot}), "
                    "or give the slot a type."
                )
            return _Values(slot, self._values[slot])
        text = piece["escaped"] or piece["value"] or piece[0]
        return _Values(piece["tag"] or "", [_SPACES.sub(" ", text)])


def is_pattern(text: str) -> bool:
    """It takes a choice or a `{slot}`, since people also type `[urgent]` and `(not Pune)` as they stand."""
    depth = 0
    for piece in _PIECE.finditer(text):
        if piece["slot"] or (depth and piece["mark"] == "|"):
            return True
        depth = max(0, depth + {"(": 1, "[": 1, ")": -1, "]": -1}.get(piece["mark"], 0))
    return False


def slots(text: str) -> list[str]:
    return list(dict.fromkeys(piece["slot"] for piece in _PIECE.finditer(text) if piece["slot"]))


def rename(text: str, old: str, new: str) -> str:
    def renamed(piece: re.Match[str]) -> str:
        if piece["slot"] == old:
            return f"{{{new}}}"
        return f"[{piece['value']}]({new})" if piece["tag"] == old else piece[0]

    return _PIECE.sub(renamed, text)


def _joined(said: list[Words], pattern: str) -> Utterance | None:
    """Without the spaces that a part left out would leave. None for "from Goa to Goa", or for no words."""
    text, spans, slot_of = "", [], dict[str, str]()
    for words, slot in said:
        if slot:
            words = words.strip()
            if not words or (slot_of.setdefault(words, slot) != slot and not words.isdigit()):
                return None
            spans.append(Span(len(text), len(text) + len(words), slot))
        else:
            if not text or text[-1] == " ":
                words = words.lstrip()
            if words.startswith(_HUGS_THE_WORD_BEFORE) and not words[1:2].isalnum():
                text = text.rstrip()
        text += words
    text = text.rstrip()
    fits = 0 < len(text) <= limits.UTTERANCE_CHARACTERS
    return Utterance(text, tuple(spans), pattern=pattern) if fits else None
