"""What the network is told about each token besides its spelling: known values, and pretrained vectors."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from engine.inference import gazetteer
from engine.inference.runtime import Array
from engine.training.parser.dataset import OUTSIDE, Dataset


@dataclass(frozen=True)
class Hints:
    """Each array has a row for each of the dataset's tokens, then an empty one for made-up tokens."""

    marks: Array
    meanings: Array
    slots: int

    @property
    def width(self) -> int:
        return gazetteer.width(self.slots) + self.meanings.shape[1]

    def of(self, origins: Array, own_words: Array) -> Array:
        """(B, T, width). A token whose word was replaced is no longer part of a known value."""
        marked = gazetteer.spread(self.marks[origins] * own_words, self.slots)
        return np.concatenate([marked, self.meanings[origins]], axis=2, dtype=np.float32)


def known_values(dataset: Dataset) -> tuple[dict[str, int], Array]:
    """The gazetteer, and each token's marks as if its own utterance had not been seen.

    Otherwise every value in training would be a known one, and the network would learn nothing else.
    """
    marks = np.zeros(len(dataset.tokens.items) + 1, "<u8")
    if not dataset.slots:
        return {}, marks
    words = np.array(dataset.words, object)[dataset.tokens.items >> 1].tolist()
    slots, bounds, rows = (
        dataset.segments.items.tolist(),
        dataset.tokens.bounds.tolist(),
        dataset.segments.bounds,
    )
    said = [(" ".join(words[a:b]), slot) for slot, (a, b) in zip(slots, pairwise(bounds), strict=True)]
    counts = Counter(value for value in said if value[1] != OUTSIDE)

    values: dict[str, int] = {}
    for text, slot in counts:
        for start in accumulate(text.split(" "), "{} {}".format):
            values.setdefault(start, 0)
        values[text] |= gazetteer.bit(slot)

    # A list's values follow the utterances, one to a row. They are known by definition.
    for first, last in pairwise([*rows.tolist(), *range(rows[-1] + 1, len(slots) + 1)]):
        start, end = bounds[first], bounds[last]
        hidden = {
            (bounds[segment] - start, bounds[segment + 1] - start): gazetteer.bit(slots[segment])
            for segment in range(first, min(last, rows[-1]))
            if counts[said[segment]] == 1
        }
        marks[start:end] = gazetteer.marks(values, words[start:end], hidden)
    return values, marks
