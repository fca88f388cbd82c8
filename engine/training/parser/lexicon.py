"""Each word's features, for the corpus's words and for invented ones that stand in for unknown words."""

import random
from dataclasses import dataclass

import numpy as np

from engine.inference import features
from engine.inference.runtime import Array
from engine.training.parser.dataset import Dataset, Ragged

_INVENTED_WORDS = 1000


@dataclass(frozen=True)
class Lexicon:
    features: list[str]  # the most used first; number len(features) stands for every other
    of_words: Ragged  # the corpus's words, then the invented ones
    counts: Array  # how often the corpus has each word
    embedding_weights: Array  # beside of_words.items
    linear_weights: Array


def build(dataset: Dataset, *, cap: int, seed: int) -> Lexicon:
    words = [*dataset.words, *_invent(dataset.words, random.Random(seed))]
    numbers: dict[str, int] = {}
    rows = [
        [numbers.setdefault(feature, len(numbers)) for feature in features.of_word(word)] for word in words
    ]
    lengths = np.array([len(row) for row in rows])
    items = np.array([number for row in rows for number in row])
    counts = np.bincount(dataset.tokens.items >> 1, minlength=len(words))

    uses = np.bincount(items, weights=np.repeat(counts, lengths))
    kept = np.argsort(-uses, kind="stable")[: min(cap, np.count_nonzero(uses))]
    renumbered = np.full(len(numbers), len(kept))
    renumbered[kept] = np.arange(len(kept))
    names = list(numbers)
    return Lexicon(
        features=[names[number] for number in kept.tolist()],
        of_words=Ragged(renumbered[items], np.append(0, lengths.cumsum())),
        counts=counts,
        embedding_weights=np.array(
            [w for row in rows for w in features.embedding_weights(len(row))], np.float32
        ),
        linear_weights=np.array([w for row in rows for w in features.linear_weights(len(row))], np.float32),
    )


def _invent(words: list[str], rng: random.Random) -> list[str]:
    """Words spelt in the corpus's letters: joined syllables of real words, and plain noise."""
    spelt = [word for word in words if word.isalpha()] or ["x"]
    letters = "".join(rng.choices(spelt, k=500))
    known = set(words)
    invented = []
    for _ in range(_INVENTED_WORDS):
        length = len(rng.choice(spelt))
        piece = rng.choice((1, 2, 3, 3))
        starts = rng.choices(range(len(letters)), k=length)
        word = "".join(letters[start : start + piece] for start in starts)[: length + rng.randrange(2)]
        invented.append(word + "\ufffd" if word in known else word)
    return invented
