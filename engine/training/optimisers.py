"""Optimisers whose step costs no more than the batch that it follows."""

import torch
from torch import Tensor, nn

ADAGRAD_PACE = 15  # times AdamW's rate, since Adagrad's steps shrink by themselves


class SparseTable(nn.Module):
    """Embeddings trained by row-wise Adagrad, which touches only the rows that a batch used."""

    weight: Tensor
    squares: Tensor

    def __init__(self, rows: int, size: int) -> None:
        super().__init__()
        self.register_buffer("weight", torch.randn(rows, size) * 0.04)
        self.register_buffer("squares", torch.zeros(rows, 1))
        self._used: list[tuple[Tensor, Tensor]] = []

    def forward(self, rows: Tensor) -> Tensor:
        """`rows` must be distinct."""
        vectors = self.weight.index_select(0, rows)
        if self.training:
            self._used.append((rows, vectors.requires_grad_()))
        return vectors

    def step(self, rate: float) -> None:
        for rows, vectors in self._used:
            assert vectors.grad is not None
            squares = self.squares.index_select(0, rows) + vectors.grad.square().mean(dim=1, keepdim=True)
            self.squares.index_copy_(0, rows, squares)
            self.weight.index_add_(0, rows, vectors.grad * (-rate * ADAGRAD_PACE * (squares + 1e-10).rsqrt()))
        self._used.clear()


class Optimiser(nn.Module):
    """Fused AdamW, called directly: torch.optim imports the compiler, which takes as long as torch itself."""

    means: Tensor
    squares: Tensor
    steps: Tensor

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self._trained: list[Tensor] = list(network.parameters())
        self._tables = [module for module in network.modules() if isinstance(module, SparseTable)]
        sizes = [parameter.numel() for parameter in self._trained]
        device = self._trained[0].device
        self.register_buffer("means", torch.zeros(sum(sizes), device=device))
        self.register_buffer("squares", torch.zeros(sum(sizes), device=device))
        self.register_buffer("steps", torch.zeros((), device=device))
        self._moments = [
            [
                part.view_as(parameter)
                for part, parameter in zip(flat.split(sizes), self._trained, strict=True)
            ]
            for flat in (self.means, self.squares)
        ]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.steps += 1
        gradients = [torch.zeros_like(p) if p.grad is None else p.grad for p in self._trained]
        means, squares = self._moments
        torch._fused_adamw_(
            self._trained, gradients, means, squares, [], [self.steps] * len(gradients),
            lr=rate, beta1=0.9, beta2=0.99, weight_decay=0.25, eps=1e-8, amsgrad=False, maximize=False,
        )  # fmt: skip
        for parameter in self._trained:
            parameter.grad = None
        for table in self._tables:
            table.step(rate)
