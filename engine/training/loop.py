"""The training loop of both networks: schedule, accumulation, mixed precision, checkpoints."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
import torch
from torch import nn

from engine.errors import TrainingError
from engine.options import TrainingOptions
from engine.training.optimisers import Optimiser
from engine.training.run import Report, Run

WARM_UP = 0.1  # of all the steps
CHECKPOINT_SECONDS = 5.0
Draft = TypeVar("Draft")


def start(options: TrainingOptions) -> torch.device:
    """Makes what follows repeatable, and answers with the device to train on."""
    torch.set_num_threads(1)  # the other core has work of its own, and threads that share one all but stall
    torch.manual_seed(options.seed)
    gpus = torch.cuda.device_count()
    devices = ["cpu", *(["cuda"] if gpus else []), *(f"cuda:{number}" for number in range(gpus))]
    if options.device == "auto":
        return torch.device("cuda" if gpus else "cpu")
    if options.device not in devices:
        raise TrainingError(
            f"This machine has no device {options.device!r}. Choose from: auto, {', '.join(devices)}.",
            code="unknown-device",
        )
    return torch.device(options.device)


@contextmanager
def _fast_arithmetic() -> Iterator[None]:
    """Denormal numbers slow a CPU badly. The setting outlives its use, so it is put back."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_fast_arithmetic()
def fit(
    network: nn.Module,
    run: Run,
    report: Report,
    *,
    rounds: int,
    rate: float,
    plan: Callable[[int, np.random.Generator], Sequence[Draft]],
    load: Callable[[Draft], Any],
) -> list[float]:
    """Trains a network whose `forward` gives its loss, and answers with each round's mean loss.

    `plan` lays out a round's batches, and `load` makes one of them. Each round has its own seed,
    so a resumed run ends exactly where an unbroken one would.
    """
    options, device = run.options, next(network.parameters()).device
    whole = nn.ModuleDict({"network": network, "optimiser": (optimiser := Optimiser(network))})
    losses: list[float] = []
    if run.checkpoint and run.checkpoint.exists():
        saved = torch.load(run.checkpoint, map_location=device, weights_only=True)
        whole.load_state_dict(saved["state"])
        losses = saved["losses"]
    mixed = device.type == "cuda" and torch.cuda.is_bf16_supported()
    saved_at = time.monotonic()
    for number in range(len(losses), rounds):
        rng = np.random.default_rng([options.seed, number])
        torch.manual_seed(int(rng.integers(2**31)))
        drafts, total = plan(number, rng), torch.zeros((), device=device)
        network.train()
        for count, draft in enumerate(drafts, 1):
            with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
                loss = network(load(draft))
            (loss / options.accumulation).backward()
            total += loss.detach()
            if count % options.accumulation == 0 or count == len(drafts):
                done = (number + (count - 0.5) / len(drafts)) / rounds
                optimiser.step(
                    (options.learning_rate or rate) * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
                )
                report(done)
        losses.append(round(total.item() / len(drafts), 4))
        if not math.isfinite(losses[-1]):
            raise TrainingError("Training diverged. Lower the learning rate, or leave it empty.", "diverged")
        if run.checkpoint and time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            aside = run.checkpoint.with_suffix(".partial")
            torch.save({"state": whole.state_dict(), "losses": losses}, aside)
            aside.replace(run.checkpoint)
            saved_at = time.monotonic()
    network.eval()
    return losses


def batches_by_length(lengths: np.ndarray, size: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Row numbers in batches of nearly equal length, so that little is padding; in random order."""
    order = np.argsort(lengths + rng.random(len(lengths)))
    batches = np.array_split(order, math.ceil(len(order) / size))
    return [batches[number] for number in rng.permutation(len(batches))]
