"""The semantically conditioned LSTM (Wen et al., 2015), with a context vector.

B batch, T tokens, V vocabulary, E embedding, H hidden, D dialogue-act features, C context.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

DROPOUT = 0.1
IGNORED = -100  # a target that is padding


@dataclass(frozen=True)
class Batch:
    inputs: Tensor  # (T, B)
    targets: Tensor  # (T, B)
    last: Tensor  # (B,) each wording's last step
    acts: Tensor  # (B, D)
    contexts: Tensor  # (B, C)


class SCLSTM(nn.Module):
    def __init__(self, *, vocabulary: int, embedding: int, hidden: int, acts: int, context: int) -> None:
        super().__init__()
        self.sizes = [hidden, hidden, acts, acts + context]  # of a served state's parts
        gates = 4 * hidden + acts  # i, f, o and the reading gate r, then the candidate g
        self.embedding = nn.Embedding(vocabulary, embedding)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.from_input = nn.Linear(embedding, gates)
        self.from_context = nn.Linear(acts + context, gates, bias=False)
        self.from_hidden = nn.Parameter(torch.randn(hidden, gates) * 0.5 * hidden**-0.5)
        # No bias, so that a spent d adds nothing to the cell.
        self.from_act = nn.Parameter(torch.randn(acts, hidden) * 0.3)
        self.out = nn.Linear(hidden, vocabulary)
        with torch.no_grad():
            self.from_input.bias[hidden : 2 * hidden] = 1  # remember at first
            self.from_input.bias[3 * hidden : 3 * hidden + acts] = 2  # and keep what is left to say

    def step(self, projected: Tensor, h: Tensor, c: Tensor, d: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`projected` is the token's and the context's share of every gate."""
        hidden, _, acts, _ = self.sizes
        gates, candidate = torch.addmm(projected, h, self.from_hidden).split(
            [3 * hidden + acts, hidden], dim=1
        )
        i, f, o, r = gates.sigmoid().split([hidden, hidden, hidden, acts], dim=1)
        d = r * d  # (B, D) what is left to say
        c = torch.addcmul(torch.addcmul((d @ self.from_act).tanh(), f, c), i, candidate.tanh())  # (B, H)
        return o * c.tanh(), c, d

    def forward(self, batch: Batch) -> Tensor:
        """The loss: of each next token, and of what is left unsaid at the end."""
        x = functional.dropout(self.embedding(batch.inputs), DROPOUT, self.training)  # (T, B, E)
        projected = self.from_input(x) + self.from_context(torch.cat([batch.acts, batch.contexts], dim=1))
        h = c = projected.new_zeros(len(batch.acts), self.sizes[0])
        d, hs, ds = batch.acts, [], []
        for now in projected.unbind():
            h, c, d = self.step(now, h, c, d)
            hs.append(h)
            ds.append(d)
        scores = self.out(functional.dropout(torch.stack(hs), DROPOUT, self.training))  # (T, B, V)
        unsaid = torch.stack(ds)[batch.last, torch.arange(len(d), device=d.device)].sum(dim=1).mean()
        loss = functional.cross_entropy(scores.flatten(0, 1), batch.targets.flatten(), ignore_index=IGNORED)
        return loss + 0.1 * unsaid


class Step(nn.Module):
    """The network as it is served: one token at a time, with its whole state in one tensor."""

    def __init__(self, network: SCLSTM) -> None:
        super().__init__()
        self.network = network

    def forward(self, tokens: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        network = self.network
        h, c, d, constant = state.split(network.sizes, dim=1)
        projected = network.from_input(network.embedding(tokens)) + network.from_context(constant)
        h, c, d = network.step(projected, h, c, d)
        return network.out(h).log_softmax(dim=1), torch.cat([h, c, d, constant], dim=1)
