"""Draws varied copies of the utterances, so that the network learns their shape and not their values."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.inference.runtime import Array
from engine.training.parser.dataset import OUTSIDE, Dataset, Ragged, ragged, tags
from engine.training.parser.lexicon import Lexicon
from engine.training.knobs import K

PADDING = -2  # a token with no features


@dataclass(frozen=True)
class Samples:
    tokens: Ragged
    tags: Array  # beside tokens.items
    labels: Array

    def padded(self, rows: Array) -> tuple[Array, Array]:
        """These rows' tokens and tags, (B, T) each."""
        positions, lengths = self.tokens.take(rows)
        filled = np.arange(lengths.max()) < lengths[:, None]
        token_grid, tag_grid = np.full(filled.shape, PADDING), np.zeros(filled.shape, np.int64)
        token_grid[filled], tag_grid[filled] = self.tokens.items[positions], self.tags[positions]
        return token_grid, tag_grid


class Sampler:
    def __init__(self, dataset: Dataset, lexicon: Lexicon) -> None:
        self._dataset = dataset
        self._invented = (len(dataset.words), len(lexicon.counts))
        slots = dataset.segments.items
        values = np.flatnonzero(slots != OUTSIDE)
        sizes = np.bincount(slots[values], minlength=len(dataset.slots))
        self._values = Ragged(values[np.argsort(slots[values], kind="stable")], np.append(0, sizes.cumsum()))
        self._novelty = np.array([*map(self._share_seen_once, range(len(sizes))), 0])  # OUTSIDE reads the 0
        self._value_tokens = dataset.tokens.items[dataset.tokens.take(values)[0]]

    def _share_seen_once(self, slot: int) -> float:
        """Good-Turing's estimate of how often the slot's next value is a new one."""
        segments = self._values.items[self._values.bounds[slot] : self._values.bounds[slot + 1]]
        items, bounds = self._dataset.tokens.items, self._dataset.tokens.bounds
        words = Counter((items[self._dataset.tokens.take(segments)[0]] >> 1).tolist())
        return sum(count == 1 for count in words.values()) / words.total()

    def plain(self, utterances: Array) -> Samples:
        segments, counts = self._dataset.segments.take(utterances)
        return self._assemble(segments, counts, self._dataset.labels[utterances])

    def varied(self, utterances: Array, rng: np.random.Generator) -> Samples:
        dataset = self._dataset
        segments, counts = dataset.segments.take(utterances)
        slots = dataset.segments.items[segments]
        swapped = (slots != OUTSIDE) & (rng.random(len(slots)) < K("swap", 0.4))
        bounds = self._values.bounds
        segments[swapped] = self._values.items[
            rng.integers(bounds[slots[swapped]], bounds[slots[swapped] + 1])
        ]
        samples = self._assemble(segments, counts, dataset.labels[utterances])

        items, lengths = samples.tokens.items, np.diff(samples.tokens.bounds)
        novel = rng.random(len(items)) < K("novel", 0.5) * self._novelty[(samples.tags - 1) // 2]
        items[novel] = self._unknown(novel.sum(), rng) | (items[novel] & 1)
        if len(self._value_tokens):
            borrowed = novel & (rng.random(len(items)) < K("borrow", 0.3))
            items[borrowed] = rng.choice(self._value_tokens, borrowed.sum()) & ~1 | (items[borrowed] & 1)
        stray = (samples.tags == 0) & (rng.random(len(items)) < K("stray", 0.05))
        items[stray] = self._unknown(stray.sum(), rng)
        items[np.repeat(rng.random(len(lengths)) < 0.3, lengths)] &= ~1  # typed in lower case
        return samples

    def noise(self, count: int, rng: np.random.Generator) -> Samples:
        """Texts that mean nothing: unknown words among the corpus's common ones."""
        utterances = self._dataset.utterances
        lengths = rng.integers(1, rng.choice(np.diff(utterances.bounds), count) + 1)
        items = rng.choice(utterances.items, lengths.sum())
        unknown = rng.random(len(items)) < np.repeat(rng.uniform(K("nlow", 0.3), 1, count), lengths)
        unknown[lengths.cumsum() - 1 - rng.integers(lengths)] = True
        items[unknown] = self._unknown(unknown.sum(), rng)
        labels = np.full(count, len(self._dataset.intents))
        return Samples(Ragged(items, np.append(0, lengths.cumsum())), np.zeros(len(items), np.int64), labels)

    def _unknown(self, count: int, rng: np.random.Generator) -> Array:
        return 2 * rng.integers(*self._invented, count)

    def _assemble(self, segments: Array, counts: Array, labels: Array) -> Samples:
        dataset = self._dataset
        positions, lengths = dataset.tokens.take(segments)
        bounds = np.append(0, lengths.cumsum()[counts.cumsum() - 1])
        found = tags(dataset.segments.items[segments], lengths)
        return Samples(Ragged(dataset.tokens.items[positions], bounds), found, labels)


def join(first: Samples, second: Samples) -> Samples:
    bounds = np.append(first.tokens.bounds, first.tokens.bounds[-1] + second.tokens.bounds[1:])
    return Samples(
        Ragged(np.append(first.tokens.items, second.tokens.items), bounds),
        np.append(first.tags, second.tags),
        np.append(first.labels, second.labels),
    )
