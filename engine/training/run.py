"""What the training of one part gets from the pipeline."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from engine.options import TrainingOptions

Report = Callable[[float], None]  # takes the share that is done


@dataclass(frozen=True)
class Run:
    options: TrainingOptions
    folder: Path  # where the part's files go
    checkpoint: Path | None  # resumed from, if it exists
