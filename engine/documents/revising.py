"""Two versions of a text, compared sentence by sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

# A sentence brings the space before it, so that joining sentences gives the text back.
_SENTENCE = re.compile(r"\s*\S(?:[^\n]*?(?:(?<=\D[.!?])(?= )|(?<=[。！？।]))|[^\n]*)")
_WORD = re.compile(r"\s+|\w+(?:[.,:]\d+)*|.")


class Edit(NamedTuple):
    """The old parts from `start` to `end` became `parts`."""

    start: int
    end: int
    parts: tuple[str, ...]


class Stretch(NamedTuple):
    text: str
    changed: bool


class Difference(NamedTuple):
    before: list[Stretch]
    after: list[Stretch]


def sentences(text: str) -> list[str]:
    lines = "\n".join(line.rstrip() for line in text.strip().splitlines())
    return _SENTENCE.findall(f"\n\n{lines}") if lines else []


def edits(old: Sequence[str], new: Sequence[str]) -> Iterator[Edit]:
    for equal, group in groupby(Levenshtein.opcodes(old, new).as_list(), lambda code: code[0] == "equal"):
        run = list(group)
        if not equal:
            yield Edit(run[0][1], run[-1][2], tuple(new[run[0][3] : run[-1][4]]))


def differences(old: str, new: str) -> Iterator[Difference]:
    """Each changed run of sentences, with the words that differ marked."""
    known = sentences(old)
    for edit in edits(known, sentences(new)):
        before, after = (
            _WORD.findall("".join(side).strip()) for side in (known[edit.start : edit.end], edit.parts)
        )
        if before != after:
            yield Difference(_marked(before, after), _marked(after, before))


def carry_over(read: str, corrected: str, fresh: str) -> tuple[str, list[str]]:
    """`fresh` with the corrections made to `read`, and the corrections that no longer fit.

    Where both changed a sentence, the fresh one wins: a correction must not hold an old figure in place.
    """
    base = sentences(read)
    theirs = list(edits(base, sentences(fresh)))
    theirs_in_parts = [part for edit in theirs for part in _smallest(edit)]
    ends = [edit.end for edit in theirs]
    kept, set_aside = set(theirs_in_parts), []
    for mine in (part for edit in edits(base, sentences(corrected)) for part in _smallest(edit)):
        near = theirs[(first := bisect_left(ends, mine.start)) : first + 2]
        if not any(_collide(mine, other) for other in near):
            kept.add(mine)
        elif mine not in kept:
            removed = "".join(base[mine.start : mine.end]).strip()
            set_aside.append("".join(mine.parts).strip() or f"(Removed) {removed}")
    merged, position = [], 0
    for edit in sorted(kept):
        merged += [*base[position : edit.start], *edit.parts]
        position = edit.end
    return "".join(merged + base[position:]).strip() + "\n", set_aside


def _smallest(edit: Edit) -> list[Edit]:
    """One for each sentence where that is plain, so that a clash costs no more than it must."""
    if len(edit.parts) not in (0, edit.end - edit.start):
        return [edit]
    return [Edit(at, at + 1, edit.parts[n : n + 1]) for n, at in enumerate(range(edit.start, edit.end))]


def _collide(one: Edit, other: Edit) -> bool:
    return (one.start < other.end and other.start < one.end) or one[:2] == other[:2]


def _marked(words: list[str], others: list[str]) -> list[Stretch]:
    stretches, position = [], 0
    for edit in edits(words, others):
        stretches.append(Stretch("".join(words[position : edit.start]), False))
        stretches.append(Stretch("".join(words[edit.start : edit.end]), True))
        position = edit.end
    stretches.append(Stretch("".join(words[position:]), False))
    return [stretch for stretch in stretches if stretch.text]
