"""Training settings. Each has a default that suits any corpus."""

from dataclasses import dataclass
from typing import Literal

from engine.errors import TrainingError

Part = Literal["parser", "generator"]

RANGES: dict[str, tuple[float, float]] = {
    "epochs": (1, 1_000),
    "learning_rate": (0.00001, 0.5),
    "batch_size": (1, 4_096),
    "accumulation": (1, 256),
    "embedding_size": (8, 1_024),
    "hidden_size": (8, 1_024),
    "vocabulary_cap": (100, 2_000_000),
    "seed": (0, 2**31 - 1),
}


@dataclass(frozen=True, slots=True)
class TrainingOptions:
    """None leaves the value to each network's recipe, which fits it to the corpus."""

    epochs: int | None = None
    learning_rate: float | None = None
    batch_size: int | None = None
    accumulation: int = 1  # batches to an optimiser step
    embedding_size: int = 64
    hidden_size: int = 96
    vocabulary_cap: int = 200_000  # the parser's words and character n-grams
    seed: int = 0
    device: str = "auto"  # CUDA when there is a GPU
    pretrained: str = ""  # an encoder's hub name or folder; empty trains from scratch
    retrain_everything: bool = False

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                raise TrainingError(
                    f"The {name.replace('_', ' ')} is {value}. Choose a value from {low:,} to {high:,}.",
                    code="option-out-of-range",
                )
