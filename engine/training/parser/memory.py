"""What the parser needs to give a trained utterance its own intent and spans."""

from itertools import pairwise

import numpy as np

from engine.inference import features
from engine.inference.runtime import Array
from engine.training.parser.dataset import Dataset, tags


def build(dataset: Dataset) -> dict[str, Array]:
    """Sorted by signature. A text that stands in two intents is left to the models."""
    utterances = dataset.utterances
    words = np.array(dataset.words, object)[utterances.items >> 1]
    signatures = np.array([features.signature(words[a:b]) for a, b in pairwise(utterances.bounds.tolist())])
    distinct, first, places = np.unique(signatures, return_index=True, return_inverse=True)
    agreed = np.bincount(places, weights=dataset.labels != dataset.labels[first][places]) == 0
    return {
        "known_signatures": distinct[agreed],
        "known_intents": dataset.labels[first[agreed]].astype(np.int32),
        "known_starts": utterances.bounds[first[agreed]].astype(np.int32),
        "known_tags": tags(dataset.segments.items, np.diff(dataset.tokens.bounds)).astype(
            np.min_scalar_type(2 * len(dataset.slots))
        ),
    }
