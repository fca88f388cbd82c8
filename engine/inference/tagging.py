"""BIO tags. Tag 0 is outside any value; slot s begins with tag 2s + 1 and goes on with tag 2s + 2."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.inference.runtime import Array

IMPOSSIBLE = -1e4


def tags_of(slots: Sequence[int]) -> list[int]:
    return [0, *(tag for slot in slots for tag in (2 * slot + 1, 2 * slot + 2))]


def grammar(tag_count: int) -> Array:
    """Scores (from, to) that forbid going on with a value that was not begun."""
    before, after = np.ogrid[:tag_count, :tag_count]
    valid = (after == 0) | (after % 2 == 1) | (before == after) | (before == after - 1)
    return np.where(valid, 0, IMPOSSIBLE).astype(np.float32)


def viterbi(scores: Array, transitions: Array) -> list[int]:
    """The best tags for scores (T, K). A text starts and ends as if beside tag 0."""
    totals = [transitions[0] + scores[0]]
    for row in scores[1:]:
        totals.append((transitions + totals[-1][:, None]).max(axis=0) + row)
    path = [0]
    for total in reversed(totals):
        path.append(int((total + transitions[:, path[-1]]).argmax()))
    return path[:0:-1]


def values(tags: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Each value's slot, first token and last token."""
    for first, tag in enumerate(tags):
        if tag % 2:
            last = first
            while last + 1 < len(tags) and tags[last + 1] == tag + 1:
                last += 1
            yield tag // 2, first, last
