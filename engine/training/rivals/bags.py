"""What both rivals share: a text as the sum of its features' embeddings, and their training."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from engine.inference.runtime import Array
from engine.options import TrainingOptions
from engine.training import loop
from engine.training.optimisers import SparseTable
from engine.training.run import Run

BATCH_SIZE = 64
EPOCHS, FEWEST_STEPS = 8, 300

Scorer = Callable[[sparse.csr_matrix], Array]  # features (N, F) to scores (N, I)


class BagNetwork(nn.Module):
    """N texts, F features, E embedding, I intents."""

    def __init__(self, features: int, size: int) -> None:
        super().__init__()
        self.table = SparseTable(features, size)

    def embed(self, x: sparse.csr_matrix) -> Tensor:
        distinct, bags = np.unique(x.indices, return_inverse=True)
        rows, places, offsets = (torch.from_numpy(a).long() for a in (distinct, bags, x.indptr[:-1]))
        weights = functional.dropout(torch.from_numpy(x.data).float(), 0.2, self.training)
        return functional.embedding_bag(
            places, self.table(rows), offsets, mode="sum", per_sample_weights=weights
        )  # (N, E)

    def scores(self, x: sparse.csr_matrix) -> Tensor:
        raise NotImplementedError


def fit(
    make: Callable[[], BagNetwork], x: sparse.csr_matrix, labels: Array, seed: int, rate: float
) -> Scorer:
    options = TrainingOptions(seed=seed, device="cpu")
    loop.start(options)
    network = make()
    batches = math.ceil(len(labels) / BATCH_SIZE)
    loop.fit(
        network,
        Run(options, Path(), None),
        lambda done: None,
        rounds=max(EPOCHS, FEWEST_STEPS // batches),
        rate=rate,
        plan=lambda _, rng: np.array_split(rng.permutation(len(labels)), batches),
        load=lambda rows: (x[rows], torch.from_numpy(labels[rows])),
    )
    return torch.no_grad()(lambda texts: network.scores(texts).numpy())
