"""A pretrained encoder that reads each text once, however many folds have it."""

import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from engine import limits
from engine.encoder import Encoded, Encoder

_MOST_BYTES = 400 * limits.MB


class Remembering(Encoder):
    def __init__(self, model: Path, tokenizer: Path) -> None:
        super().__init__(model, tokenizer)
        self.saved_seconds = 0.0  # the processor time that a real training would have spent as well
        self._known: dict[str, tuple[Encoded, float]] = {}
        self._bytes = 0

    def encode_tokens(self, texts: Sequence[str]) -> list[Encoded]:
        found = {text: self._known[text] for text in texts if text in self._known}
        self.saved_seconds += sum(seconds for _, seconds in found.values())
        new, started = [text for text in dict.fromkeys(texts) if text not in found], time.process_time()
        encoded = super().encode_tokens(new)
        seconds = (time.process_time() - started) / max(len(new), 1)
        for text, one in zip(new, encoded, strict=True):
            found[text] = one, seconds
            self._bytes += one.pieces.nbytes
            if self._bytes <= _MOST_BYTES:
                self._known[text] = found[text]
        return [found[text][0] for text in texts]


@lru_cache(1)
def load(name: str) -> Remembering:
    encoder = Remembering.load(name)
    assert isinstance(encoder, Remembering)
    return encoder


def clock(name: str) -> float:
    """Processor time, as if the encoder of that name, if any, remembered nothing."""
    return (load(name).saved_seconds if name else 0.0) + time.process_time()
