"""The order in which labelling messages teaches the parser most."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from engine.inference.runtime import Array
from engine.results import Guess

_SMALL = 1e-4  # confidences are rounded to this; it also keeps every product above zero


def doubt(ranking: Sequence[Guess]) -> float:
    """From 0 to 1: how near the second guess comes to the first."""
    first, second, *_ = (*(guess.confidence for guess in ranking), 0.0, 0.0)
    return (second + _SMALL) / (first + _SMALL)


def order(vectors: sparse.csr_array, doubts: Sequence[float], typicality: Array, count: int) -> list[int]:
    """The first `count` rows: doubtful, like what other people say, and unlike the rows before them."""
    worth, covered = np.array(doubts) * (typicality + _SMALL), np.zeros(len(doubts))
    columns, chosen = vectors.T.tocsr(), []
    for _ in range(min(count, len(doubts))):
        chosen.append(row := int(np.argmax(worth * (1 + _SMALL - covered))))
        worth[row] = -np.inf
        covered = np.maximum(covered, (vectors[row : row + 1] @ columns).toarray()[0])
    return chosen
