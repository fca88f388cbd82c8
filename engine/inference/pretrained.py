"""What a pretrained encoder adds to the parser: a vector for each text, and one for each of its tokens."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.inference.runtime import Array
from engine.text import tokens

if TYPE_CHECKING:
    from engine.encoder import Encoder


def encode(encoder: "Encoder", texts: Sequence[str]) -> tuple[Array, Array]:
    """The texts' vectors (N, D), and all their tokens' in order (tokens, D): each the mean of its pieces."""
    sentences, found = [], []
    for text, encoded in zip(texts, encoder.encode_tokens(texts), strict=True):
        own, pieces = (np.array(spans).reshape(-1, 2) for spans in (tokens.offsets(text), encoded.offsets))
        overlaps = (own[:, :1] < pieces[:, 1]) & (pieces[:, 0] < own[:, 1:])
        sentences.append(encoded.sentence)
        found.append(overlaps / overlaps.sum(axis=1, keepdims=True).clip(1) @ encoded.pieces)
    return np.array(sentences), np.concatenate(found, dtype=np.float32)
