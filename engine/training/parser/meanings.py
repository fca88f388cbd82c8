"""Runs the pretrained encoder over the corpus, once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.encoder import Encoder
from engine.inference import pretrained
from engine.inference.runtime import Array
from engine.training.parser.dataset import Dataset
from engine.training.run import Report

TOKEN_SIZE = 128  # the tokens' vectors keep only this many principal components
_CHUNK = 1024  # texts


@dataclass(frozen=True)
class Meanings:
    sentences: Array  # (texts, D)
    tokens: Array  # (the dataset's tokens + 1, TOKEN_SIZE); the last is zero, for tokens made up in training
    projection: Array  # (D, TOKEN_SIZE)


def none(dataset: Dataset) -> Meanings:
    """Vectors of no length, for training from scratch."""
    shapes = (len(dataset.labels), 0), (len(dataset.tokens.items) + 1, 0), (0, 0)
    return Meanings(*(np.zeros(shape, np.float32) for shape in shapes))


def of(encoder: Encoder, texts: Sequence[str], report: Report) -> Meanings:
    _, sample = pretrained.encode(encoder, texts[:: len(texts) // (_CHUNK // 2) + 1])
    variances, directions = np.linalg.eigh(sample.T @ sample / len(sample))
    # The floor keeps a tiny corpus's empty directions from being blown up.
    spread = np.sqrt(variances + variances.mean())
    projection = (directions / spread)[:, -TOKEN_SIZE:].astype(np.float32)
    sentences, tokens = [], []
    for start in range(0, len(texts), _CHUNK):
        report(start / len(texts))
        of_texts, of_tokens = pretrained.encode(encoder, texts[start : start + _CHUNK])
        sentences.append(of_texts.astype(np.float16))
        tokens.append((of_tokens @ projection).astype(np.float16))
    tokens.append(np.zeros((1, projection.shape[1]), np.float16))
    return Meanings(np.concatenate(sentences), np.concatenate(tokens), projection)
