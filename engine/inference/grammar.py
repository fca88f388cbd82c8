"""Which tokens the generator may say next, so that whatever it says stays true to the author's wordings.

Wordings are cut into phrases at joints: after each placeholder and after each sentence. A reply is a chain of
whole phrases, each of which some wording has at that joint. A phrase is offered only if the reply can still
say every slot once, so decoding never runs into a dead end.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.inference import wordings
from engine.inference.runtime import Array
from engine.inference.wordings import END, Tokenised

MOST_SLOTS = 10  # looking ahead may try every subset of them

# Every other joint is a placeholder's token, and END is the last.
_START, _BETWEEN_SENTENCES = "start", "between sentences"
Phrase = tuple[str, ...]


class Position(NamedTuple):
    """A place in a reply. Where phrases start alike, it lies in several of them at once."""

    unsaid: frozenset[str]
    rests: frozenset[Phrase]  # what is left of each


class Grammar:
    def __init__(self, allowed: Sequence[Tokenised], vocabulary: Mapping[str, int]) -> None:
        self._vocabulary = vocabulary
        self._whole = frozenset((*wording.tokens, END) for wording in allowed if not wording.slots)
        # From a joint, by the slots that a phrase says and the joint that it leads to.
        self._phrases: dict[str, dict[tuple[frozenset[str], str], set[Phrase]]] = defaultdict(
            lambda: defaultdict(set)
        )
        for wording in allowed:
            joint = _START
            for phrase in _cut(wording) if wording.slots else ():
                leads = frozenset(filter(None, map(wordings.slot_of, phrase))), _joint_after(phrase[-1])
                for origin in (_START, _BETWEEN_SENTENCES) if joint == _START else (joint,):
                    self._phrases[origin][leads].add(phrase)
                joint = leads[1]
        self._open = lru_cache(4096)(self._phrases_at)
        self.choices = lru_cache(4096)(self._choices)
        self.advance = lru_cache(4096)(self._advance)
        self.ending = lru_cache(4096)(self._ending)

    def start(self, slots: frozenset[str]) -> Position:
        """Where a reply that must say each of these slots begins. Without slots, it is one whole wording."""
        if not slots:
            return Position(slots, self._whole)
        return Position(slots, self._open(_START, slots) if len(slots) <= MOST_SLOTS else frozenset())

    def _choices(self, position: Position) -> tuple[list[str], Array]:
        """The tokens that may come next, and their numbers."""
        allowed = sorted({rest[0] for rest in position.rests})
        return allowed, np.array([self._vocabulary[token] for token in allowed], np.int64)

    def _advance(self, position: Position, token: str) -> Position:
        unsaid = position.unsaid - {wordings.slot_of(token)}
        rests = frozenset(rest[1:] for rest in position.rests if rest[0] == token)
        if () in rests:
            rests = rests - {()} | self._open(_joint_after(token), unsaid)
        return Position(unsaid, rests)

    def _ending(self, position: Position) -> Phrase:
        """The rest of the reply up to END, if no choice is left. Otherwise empty."""
        rest: list[str] = []
        while len(allowed := self.choices(position)[0]) == 1:
            rest += allowed
            if allowed[0] == END:
                return tuple(rest)
            position = self.advance(position, allowed[0])
        return ()

    def _phrases_at(self, joint: str, unsaid: frozenset[str]) -> frozenset[Phrase]:
        found: set[Phrase] = set()
        ways = self._phrases.get(joint, {})
        for (slots, following), phrases in ways.items():
            if slots <= unsaid and (slots or following != joint):
                left = unsaid - slots
                if not left if following == END else self._open(following, left):
                    found |= phrases
        # A sentence without a slot leads back here, so it is no way out by itself.
        return frozenset(found | ways.get((frozenset(), joint), set()) if found else ())


def _joint_after(token: str) -> str:
    return _BETWEEN_SENTENCES if wordings.ends_sentence(token) else token


def _cut(wording: Tokenised) -> Iterator[Phrase]:
    pieces, start = (*wording.tokens, END), 0
    for end, token in enumerate(pieces, 1):
        joint = wordings.slot_of(token) or (wordings.ends_sentence(token) and not _goes_on(pieces[end]))
        if token == END or (joint and end >= wording.fixed):
            yield pieces[start:end]
            start = end


def _goes_on(token: str) -> bool:
    """Whether a token clings to the full stop before it, as in "?!" or a closing quote."""
    return bool(token) and not token[0].isspace() and not token[0].isalnum() and not wordings.slot_of(token)
