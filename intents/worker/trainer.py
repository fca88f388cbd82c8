"""What the child process does for a training job. No Django here."""

from collections.abc import Callable
from pathlib import Path

from engine import formats, training
from engine.options import TrainingOptions
from engine.results import Json, Progress


def train(
    *,
    corpus: bytes,
    options: Json,
    out: Path,
    reuse: Path | None,
    checkpoints: Path,
    report: Callable[[Progress], None],
) -> Json:
    """From the bytes of nlg_intents.json to a bundle in `out`, and its manifest."""
    read, _ = formats.read(corpus, filename="nlg_intents.json")
    return training.train(
        read, out, options=TrainingOptions(**options), reuse=reuse, checkpoints=checkpoints, report=report
    )
