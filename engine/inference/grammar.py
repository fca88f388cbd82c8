"""Which tokens the generator may say next, so that whatever it says stays true to the author's wordings.

Wordings may be spliced at a placeholder, between sentences, or where they share two tokens in a row.
The fixed start of a wording is only ever said whole.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.inference import wordings
from engine.inference.runtime import Array
from engine.inference.wordings import END, Tokenised

Recent = tuple[str, ...]  # as much of what was just said as limits what comes next
_BETWEEN_SENTENCES: Recent = ()


class Position(NamedTuple):
    """A place in a reply. Where wordings start alike, it lies in several of them at once."""

    unsaid: frozenset[str]
    recents: frozenset[Recent]
    fixed: frozenset[tuple[str, ...]]  # what is left of each fixed start that is being said


def _after(recent: Recent, token: str) -> Recent:
    if wordings.ends_sentence(token):
        return _BETWEEN_SENTENCES
    return (token,) if token.endswith("}") else (recent[-1] if recent else END, token)


class Grammar:
    def __init__(self, allowed: Sequence[Tokenised], vocabulary: Mapping[str, int]) -> None:
        self._vocabulary = vocabulary
        self._allowed = allowed
        self._follows: defaultdict[Recent, set[str]] = defaultdict(set)
        for wording in allowed:
            recent = _BETWEEN_SENTENCES
            for token in (*wording.tokens[wording.fixed :], END) if wording.slots else ():
                self._follows[recent].add(token)
                recent = _after(recent, token)
        self.start = lru_cache(256)(self._start)
        self.choices = lru_cache(4096)(self._choices)
        self.advance = lru_cache(4096)(self._advance)

    def _start(self, slots: frozenset[str]) -> Position:
        """Where a reply that must say each of these slots begins. Without slots, it is one whole wording."""
        fixed = frozenset(
            # A fixed start that closes its sentence may be followed by another.
            said if slots and wordings.ends_sentence(said[-1]) else (*said, END)
            for wording in self._allowed
            if (said := wording.tokens[: wording.fixed])
            and wording.slots <= slots
            and bool(wording.slots) == bool(slots)
        )
        return Position(slots, frozenset([_BETWEEN_SENTENCES] if slots else []), fixed)

    def _choices(self, position: Position) -> tuple[list[str], Array]:
        """The tokens that may come next, and their numbers."""
        found = {rest[0] for rest in position.fixed}
        for recent in position.recents:
            found.update(self._follows.get(recent, ()))
        sayable = {None, *position.unsaid}
        allowed = sorted(
            t for t in found if wordings.slot_of(t) in sayable and not (t == END and position.unsaid)
        )
        return allowed, np.array([self._vocabulary[token] for token in allowed], np.int64)

    def _advance(self, position: Position, token: str) -> Position:
        recents = {
            _after(recent, token) for recent in position.recents if token in self._follows.get(recent, ())
        }
        fixed = {rest[1:] for rest in position.fixed if rest[0] == token}
        if () in fixed:
            recents.add(_BETWEEN_SENTENCES)
        return Position(
            position.unsaid - {wordings.slot_of(token)}, frozenset(recents), frozenset(fixed - {()})
        )
