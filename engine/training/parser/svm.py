"""A linear SVM for each class against the rest, by dual coordinate descent (Hsieh et al., 2008).

liblinear runs the same method one class at a time, and cannot go on from an earlier fit. Here one step
serves every class, so thousands of intents stay quick, and held-out rows can join in once they are scored.
"""

import numpy as np
from scipy import sparse

from engine.inference.runtime import Array

COST = 1.5
# Fixed on the negative margin: a text with no known feature belongs to no class, and moves no weight.
INTERCEPT = -1.0


class SVM:
    def __init__(self, x: sparse.csr_matrix, labels: Array, classes: int) -> None:
        self.weights = np.zeros((x.shape[1], classes), np.float32)
        self._x, self._labels = x, labels.tolist()
        sizes = np.bincount(labels)[labels]
        softness = 1 / (2 * COST * np.sqrt(sizes.mean() / sizes).clip(1))  # small classes count for more
        self._softness = softness.tolist()
        self._steps = (1 / (np.asarray(x.power(2).sum(axis=1)).ravel() + softness)).tolist()
        # Each row's dual variables, signed like its targets: which classes have one, and their values.
        self._duals = [(np.zeros(0, np.intp), np.zeros(0, np.float32))] * len(labels)

    def scores(self, rows: Array) -> Array:
        return self._x[rows] @ self.weights + INTERCEPT

    def learn(self, rows: Array) -> None:
        """One step on the squared hinge loss for each row, in order."""
        x, weights = self._x, self.weights
        for row in rows.tolist():
            own = slice(x.indptr[row], x.indptr[row + 1])
            features, values = x.indices[own].astype(np.intp), x.data[own]
            label, step = self._labels[row], self._steps[row]
            before = np.zeros(weights.shape[1], np.float32)
            before.put(*self._duals[row])

            wanted = before - step * (values @ weights.take(features, axis=0) + self._softness[row] * before)
            after = np.minimum(wanted, 0)
            after[label] = max(wanted[label] + step * (1 - INTERCEPT), 0)

            (held,) = after.nonzero()
            self._duals[row] = held, after[held]
            change = after - before
            (moved,) = change.nonzero()
            weights[features[:, None], moved] += values[:, None] * change[moved]
