"""StarSpace (Wu et al., 2018): texts and intents in one space, learnt by ranking against sampled intents."""

import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from engine.inference.runtime import Array
from engine.training.rivals import bags

SIZE = 64
NEGATIVES = 20
MARGIN = 0.4


class _Network(bags.BagNetwork):
    def __init__(self, features: int, intents: int) -> None:
        super().__init__(features, SIZE)
        self.intents = nn.Parameter(torch.randn(intents, SIZE) * 0.1)

    def scores(self, x: sparse.csr_matrix) -> Tensor:
        return functional.normalize(self.embed(x)) @ functional.normalize(self.intents).T  # (N, I) cosines

    def forward(self, batch: tuple[sparse.csr_matrix, Tensor]) -> Tensor:
        x, labels = batch
        cosines, own, count = self.scores(x), labels[:, None], len(self.intents)
        others = (own + torch.randint(1, max(count, 2), (len(own), NEGATIVES))) % count
        hardest = cosines.gather(1, others).max(dim=1, keepdim=True).values
        return (MARGIN - cosines.gather(1, own) + hardest).relu().mean()


def fit(x: sparse.csr_matrix, labels: Array, seed: int) -> bags.Scorer:
    return bags.fit(lambda: _Network(x.shape[1], labels.max() + 1), x, labels, seed, rate=0.01)
