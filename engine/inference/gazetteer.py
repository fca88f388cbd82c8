"""Marks the tokens of slot values that the parser has seen before, as a hint to its network."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.inference.runtime import Array

_BITS = 64


def bit(slot: int) -> int:
    """A value's first token gets this bit, and its others the next. Past 32 slots, some share theirs."""
    return 1 << (2 * slot % _BITS)


def width(slots: int) -> int:
    return min(2 * slots, _BITS)


def marks(
    values: Mapping[str, int], words: Sequence[str], hidden: Mapping[tuple[int, int], int] = {}
) -> list[int]:
    """`values` has the bits of each value's slots, by its folded words; and 0 for each start of a value.

    `hidden` are bits to leave out, by a value's first word and the one after its last.
    """
    found = [0] * len(words)
    for start, phrase in enumerate(words):
        end = start + 1
        while (bits := values.get(phrase)) is not None:
            if bits := bits & ~hidden.get((start, end), 0):
                found[start] |= bits
                for inside in range(start + 1, end):
                    found[inside] |= bits << 1
            if end == len(words):
                break
            phrase, end = f"{phrase} {words[end]}", end + 1
    return found


def spread(marked: Array, slots: int) -> Array:
    """From marks (B, T) as little-endian 64-bit numbers to zeros and ones (B, T, width)."""
    return np.unpackbits(marked[:, :, None].view(np.uint8), axis=2, count=width(slots), bitorder="little")
