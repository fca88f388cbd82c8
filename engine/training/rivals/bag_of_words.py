"""A feed-forward network on which words a text has."""

from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from engine.inference.runtime import Array
from engine.training.rivals import bags

HIDDEN = 128


class _Network(bags.BagNetwork):
    def __init__(self, features: int, intents: int) -> None:
        super().__init__(features, HIDDEN)
        self.head = nn.Sequential(nn.ReLU(), nn.Dropout(0.3), nn.Linear(HIDDEN, intents))

    def scores(self, x: sparse.csr_matrix) -> Tensor:
        return self.head(self.embed(x))  # (N, I)

    def forward(self, batch: tuple[sparse.csr_matrix, Tensor]) -> Tensor:
        x, labels = batch
        return functional.cross_entropy(self.scores(x), labels, label_smoothing=0.1)


def fit(x: sparse.csr_matrix, labels: Array, seed: int) -> bags.Scorer:
    return bags.fit(lambda: _Network(x.shape[1], labels.max() + 1), x, labels, seed, rate=0.01)
