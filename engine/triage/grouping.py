"""Groups of messages that say much the same."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

_ALIKE = 0.45
_NEAREST = 5
_BLOCK = 256  # rows compared with all others at once


class Neighbours:
    """Compares every pair of rows, once. `counts` says how often each was said."""

    def __init__(self, vectors: sparse.csr_array, counts: Sequence[int]) -> None:
        size, columns = len(counts), vectors.T.tocsr()
        self._counts = np.array(counts, np.float32)
        self._near = np.empty((size, (size + 7) // 8), np.uint8)  # one bit a pair
        self._support = np.empty(size, np.float32)
        nearest = np.empty(size, np.float32)
        for start in range(0, size, _BLOCK):
            rows = slice(start, start + _BLOCK)
            likeness = (vectors[rows] @ columns).toarray()
            is_near = likeness >= _ALIKE
            self._near[rows] = np.packbits(is_near, axis=1)
            self._support[rows] = (likeness * is_near) @ self._counts
            first = max(size - _NEAREST - 1, 0)
            nearest[rows] = np.partition(likeness, first, axis=1)[:, first:].sum(axis=1) - 1  # less itself
        # From 0 to 1: how like its nearest messages each is. A repeat of it is as near as can be.
        self.typicality = ((nearest + self._counts - 1) / _NEAREST).clip(0, 1)

    def groups(self) -> list[list[int]]:
        """Rows by group, largest group first.

        The message with the most others near it leads a group and takes them; then the next, among those
        left. So every member is like its leader, which comes first, and no chain of steps joins two topics.
        """
        counts, size = self._counts, len(self._counts)
        free, found = np.ones(size, bool), []
        for leader in np.argsort(-self._support, kind="stable").tolist():
            if free[leader]:
                free[leader] = False
                members = np.flatnonzero(free & np.unpackbits(self._near[leader], count=size).view(bool))
                free[members] = False
                found.append([leader, *members[np.argsort(-counts[members], kind="stable")].tolist()])
        return sorted(found, key=lambda group: -counts[group].sum())
