"""Keeps spans on their words while an utterance is edited and tagged."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rapidfuzz.distance import LCSseq

from engine.corpus import Span
from engine.text import tokens

Stretch = tuple[int, int]


def follow(old: str, new: str, spans: Iterable[Span]) -> list[Span]:
    """Where the spans of `old` stand in `new`. One whose words are gone is dropped."""
    before, after = tokens.offsets(old), tokens.offsets(new)
    became = _alignment([old[slice(*token)] for token in before], [new[slice(*token)] for token in after])
    moved = []
    for span in spans:
        own = _touched(before, span.start, span.end)
        # Words typed in place of others belong to the span only if all of those others did.
        places = [places for olds, places in became if set(olds) <= set(own)]
        if places:
            first, last = min(place[0] for place in places), max(place[-1] for place in places)
            moved.append(Span(after[first][0], after[last][1], span.slot))
    return laid_over([], moved)


def whole_words(text: str, start: int, end: int) -> Stretch | None:
    """The selection without its outer spaces and with its cut words completed, since models tag tokens."""
    offsets = tokens.offsets(text)
    touched = _touched(offsets, start, end)
    return (offsets[touched[0]][0], offsets[touched[-1]][1]) if touched else None


def outside(spans: Iterable[Span], start: int, end: int) -> list[Span]:
    return [span for span in spans if span.end <= start or span.start >= end]


def laid_over(spans: Iterable[Span], newer: Iterable[Span]) -> list[Span]:
    """In order. A newer span replaces those that it overlaps."""
    for span in newer:
        spans = [*outside(spans, span.start, span.end), span]
    return sorted(spans)


def _touched(offsets: Sequence[Stretch], start: int, end: int) -> list[int]:
    return [index for index, (first, last) in enumerate(offsets) if first < end and last > start]


def _alignment(old: list[str], new: list[str]) -> list[tuple[range, range]]:
    """Runs of old tokens, each with the run of new tokens that it became."""
    pairs: list[tuple[range, range]] = []
    gaps: list[tuple[range, range]] = []
    i = j = 0
    for a, b, size in LCSseq.editops(old, new).as_matching_blocks():
        gaps.append((range(i, a), range(j, b)))
        pairs += [_pair(a + step, b + step) for step in range(size)]
        i, j = a + size, b + size

    # A word that left one place and turned up in another was moved.
    arrived = {new[j]: j for _, added in gaps for j in added}
    moves = {i: arrived.pop(old[i]) for gone, _ in gaps for i in gone if old[i] in arrived}
    pairs += [_pair(i, j) for i, j in moves.items()]
    taken = set(moves.values())

    for gone, added in gaps:
        if not gone or not added or moves.keys() & gone or not taken.isdisjoint(added):
            continue
        pairs += map(_pair, gone, added) if len(gone) == len(added) else [(gone, added)]
    return pairs


def _pair(old: int, new: int) -> tuple[range, range]:
    return range(old, old + 1), range(new, new + 1)


def read(stored: Iterable[Sequence[Any]]) -> list[Span]:
    return [Span(*span) for span in stored]


def stored(found: Iterable[Span], names: Mapping[str, str] = {}) -> list[list[int | str]]:
    """As an utterance's row holds them. `names` has a slot's own spelling, by the one that was typed."""
    return [[span.start, span.end, names.get(span.slot, span.slot)] for span in found]
