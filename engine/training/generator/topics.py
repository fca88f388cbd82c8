"""Word embeddings for the context vector: the SVD of the replies' word-by-wording PPMI matrix."""

from collections import Counter

import numpy as np
import torch

from engine.inference import frames
from engine.inference.runtime import Array

SIZE = 64


def embed(texts: list[str]) -> tuple[list[str], Array]:
    """The words, and their embeddings. A word that says little about a wording gets a short one."""
    numbers: dict[str, int] = {}
    pairs = Counter(
        (numbers.setdefault(word, len(numbers)), column)
        for column, text in enumerate(texts)
        for word in frames.words(text)
    )
    places, counts = np.array(list(pairs)).T, np.array(list(pairs.values()), np.float32)
    of_word, of_text = (np.bincount(axis, weights=counts)[axis] for axis in places)
    ppmi = np.log(counts * counts.sum() / (of_word * of_text)).clip(0) / np.sqrt(of_word)
    matrix = torch.sparse_coo_tensor(
        torch.from_numpy(places), torch.from_numpy(ppmi).float(), check_invariants=True
    )
    left, singular, _ = torch.svd_lowrank(matrix, q=min(SIZE, *matrix.shape))
    return list(numbers), (left * singular.sqrt()).nan_to_num().numpy()
