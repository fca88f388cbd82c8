"""The joint BiLSTM.

B batch, T tokens, W distinct words in the batch, E embedding, H hidden, I intents, K tags.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.inference import tagging
from engine.training.optimisers import SparseTable

DROPOUT = 0.2
LABEL_SMOOTHING = 0.15


@dataclass(frozen=True)
class Batch:
    rows: Tensor  # the distinct features of the batch's words
    bags: Tensor  # each word's features, as places in `rows`, joined
    offsets: Tensor  # (W,) where each word's bag starts
    weights: Tensor  # beside `bags`
    words: Tensor  # (B, T) places in W
    capitals: Tensor  # (B, T, 1)
    hints: Tensor  # (B, T, any) known values, and a pretrained encoder's vectors
    tags: Tensor  # (B, T)
    labels: Tensor  # (B,)


def dropout(x: Tensor, training: bool) -> Tensor:
    """One mask for all of a text's tokens (Gal and Ghahramani, 2016), which is far cheaper to draw."""
    return x * functional.dropout(torch.ones_like(x[:, :1]), DROPOUT) if training else x


class Encoder(nn.Module):
    def __init__(self, embedding: int, hidden: int, intents: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(embedding, hidden, batch_first=True, bidirectional=True)
        self.intent = nn.Linear(4 * hidden, intents + 1)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        h, _ = self.lstm(dropout(x, self.training))  # (B, T, 2H)
        h = dropout(h, self.training)
        pooled = torch.cat([h.max(dim=1).values, h.mean(dim=1)], dim=1)  # (B, 4H)
        return h, self.intent(pooled)  # the last of the I + 1 scores is for "none of them"


class Tagger(nn.Module):
    """Tags tokens, given the intent. A linear-chain CRF scores whole sequences."""

    barred: Tensor
    grammar: Tensor

    def __init__(self, hidden: int, slots_of_intents: list[list[int]], slots: int) -> None:
        super().__init__()
        tags = 2 * slots + 1
        self.state = nn.Linear(2 * hidden, hidden)
        self.intent = nn.Embedding(len(slots_of_intents) + 1, hidden)
        nn.init.normal_(self.intent.weight, std=0.1)
        self.tag = nn.Linear(hidden, tags)
        self.follows = nn.Parameter(torch.zeros(tags, tags))
        barred = torch.full((len(slots_of_intents) + 1, tags), tagging.IMPOSSIBLE)
        for intent, own in enumerate([*slots_of_intents, []]):
            barred[intent, tagging.tags_of(own)] = 0
        self.register_buffer("barred", barred, persistent=False)
        self.register_buffer("grammar", torch.from_numpy(tagging.grammar(tags)), persistent=False)

    @property
    def transitions(self) -> Tensor:
        return 3 * self.follows + self.grammar  # (K, K); the factor lets them learn faster

    def forward(self, h: Tensor, intents: Tensor) -> Tensor:
        return self.tag((self.state(h) + self.intent(intents)[:, None]).relu())  # (B, T, K)

    def loss(self, h: Tensor, intents: Tensor, tags: Tensor) -> Tensor:
        """The negative log likelihood of the tag sequences, summed."""
        emissions = (self(h, intents).float() + self.barred[intents][:, None]).softmax(dim=2) + 1e-20
        emitted = emissions.gather(2, tags[:, :, None]).log().sum()
        transitions = self.transitions
        edged = functional.pad(tags, (1, 1))
        right = emitted + transitions[edged[:, :-1], edged[:, 1:]].sum()
        # The forward algorithm on probabilities, rescaled at each token: a product instead of a logsumexp.
        with torch.autocast(h.device.type, enabled=False):
            follows = transitions.exp()
            reach, totals = follows[:1], []
            for emission in emissions.unbind(dim=1):
                alpha = reach * emission  # (B, K)
                totals.append(alpha.sum(dim=1, keepdim=True))
                reach = (alpha / totals[-1]) @ follows
            return torch.cat([*totals, reach[:, :1]]).log().sum() - right


class Network(nn.Module):
    def __init__(
        self,
        *,
        features: int,
        embedding: int,
        hints: int,
        hidden: int,
        slots_of_intents: list[list[int]],
        slots: int,
    ) -> None:
        super().__init__()
        self.table = SparseTable(features + 1, embedding)  # no word gives weight to the last row
        self.capital = nn.Parameter(torch.zeros(embedding))
        self.encoder = Encoder(embedding + hints, hidden, len(slots_of_intents))
        self.tagger = Tagger(hidden, slots_of_intents, slots) if slots else None

    def embed(self, batch: Batch) -> Tensor:
        rows = self.table(batch.rows)
        words = functional.embedding_bag(
            batch.bags, rows, batch.offsets, mode="sum", per_sample_weights=batch.weights
        )  # (W, E)
        tokens = functional.embedding(batch.words, words) + batch.capitals * self.capital  # (B, T, E)
        return torch.cat([tokens, batch.hints], dim=2)

    def forward(self, batch: Batch) -> Tensor:
        """The loss, averaged over the batch."""
        h, scores = self.encoder(self.embed(batch))
        loss = functional.cross_entropy(scores, batch.labels, label_smoothing=LABEL_SMOOTHING)
        if self.tagger is not None:
            loss = loss + self.tagger.loss(h, batch.labels, batch.tags) / len(h)
        return loss
