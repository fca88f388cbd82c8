"""Messages as vectors of length 1, whose dot product says how alike two of them are."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from scipy import sparse

from engine.results import Guess
from engine.text import tokens

_DIGITS = re.compile(r"\d+")
_MOST_WORDS = 60  # of a message: its opening says what it is about, and the cost stays bounded
_LONGEST_WORD = 24
_GUESSES = 0.3  # the share of the likeness that comes from the parser's guesses, when it is sure of both


def wording(text: str) -> str:
    """Equal for messages that differ only in case, punctuation and numbers."""
    return _DIGITS.sub("0", tokens.identity(text))


def vectors(texts: Sequence[str], rankings: Sequence[Sequence[Guess]]) -> sparse.csr_array:
    """TF-IDF of words, word pairs and letter groups, beside the square roots of the parser's confidences.

    The guesses join "my parcel is late" to "package not here yet". They weigh little when none is likely.
    """
    of_word = cache(_features)
    features = []
    for text in texts:
        words = tokens.split(wording(text))[:_MOST_WORDS] or [text]
        found = [*(feature for word in words for feature in of_word(word)), *map(" ".join, pairwise(words))]
        features.append(dict.fromkeys(found, 1.0))
    counts = _matrix(features)
    # With two messages to go by, a word that both have would otherwise weigh nothing.
    rarity = 1 + np.log((10 + len(texts)) / (10 + counts.sum(axis=0)))
    guesses = _matrix([{guess.intent: guess.confidence**0.5 for guess in ranking} for ranking in rankings])
    parts = [_unit(counts * rarity) * (1 - _GUESSES) ** 0.5, guesses * _GUESSES**0.5]
    return _unit(sparse.hstack(parts, format="csr")).astype(np.float32)


def _features(word: str) -> list[str]:
    padded = f"<{word[:_LONGEST_WORD]}>"
    return [padded, *(padded[start : start + 4] for start in range(len(padded) - 3))]


def _matrix(rows: Sequence[dict[str, float]]) -> sparse.csr_array:
    columns: dict[str, int] = {}
    places = [columns.setdefault(name, len(columns)) for row in rows for name in row]
    values = [value for row in rows for value in row.values()]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((values, places, starts), shape=(len(rows), len(columns)), dtype=np.float64)


def _unit(matrix: sparse.sparray) -> sparse.csr_array:
    return sparse.csr_array(matrix / np.sqrt((matrix * matrix).sum(axis=1))[:, None])
