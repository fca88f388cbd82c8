"""Draws varied copies of the utterances, so that the network learns their shape and not their values."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.inference.runtime import Array
from engine.training.parser.dataset import OUTSIDE, Dataset, Ragged, tags
from engine.training.parser.lexicon import Lexicon

PADDING = -2  # a token with no features
MADE_UP = -1

SWAPPED = 0.55  # values, for another of the same slot
NOVEL = 0.5  # values' words, for an unknown word; times the slot's share of new words
BORROWED = 0.3  # of those, for a word of any value instead
STRAY = 0.05  # other words, for an unknown word
LOWER_CASE = 0.3  # utterances


@dataclass(frozen=True)
class Samples:
    tokens: Ragged
    tags: Array  # beside tokens.items
    origins: Array  # beside tokens.items: where each stands in the dataset, or MADE_UP
    labels: Array

    def padded(self, rows: Array) -> list[Array]:
        """These rows' tokens, tags and origins, (B, T) each."""
        positions, lengths = self.tokens.take(rows)
        filled = np.arange(lengths.max()) < lengths[:, None]
        grids = [np.full(filled.shape, padding) for padding in (PADDING, 0, MADE_UP)]
        for grid, items in zip(grids, (self.tokens.items, self.tags, self.origins), strict=True):
            grid[filled] = items[positions]
        return grids


class Sampler:
    def __init__(self, dataset: Dataset, lexicon: Lexicon) -> None:
        self._dataset = dataset
        self._invented = (len(dataset.words), len(lexicon.counts))
        slots = dataset.segments.items
        values = np.flatnonzero(slots != OUTSIDE)
        sizes = np.bincount(slots[values], minlength=len(dataset.slots))
        self._values = Ragged(values[np.argsort(slots[values], kind="stable")], np.append(0, sizes.cumsum()))
        self._novelty = np.array([*map(self._share_seen_once, range(len(sizes))), 0])  # OUTSIDE reads the 0
        self._extra_words = np.sum(lexicon.counts == 1) / lexicon.counts.sum()  # for each utterance
        self._common_tokens = _common_tokens(dataset)
        self._value_tokens = dataset.tokens.items[dataset.tokens.take(values)[0]]

    def _share_seen_once(self, slot: int) -> float:
        """Good-Turing's estimate of how often the slot's next value is a new one."""
        segments = self._values.items[self._values.bounds[slot] : self._values.bounds[slot + 1]]
        tokens = self._dataset.tokens
        words = Counter((tokens.items[tokens.take(segments)[0]] >> 1).tolist())
        return sum(count == 1 for count in words.values()) / words.total()

    def plain(self, utterances: Array) -> Samples:
        segments, counts = self._dataset.segments.take(utterances)
        return self._assemble(segments, counts, self._dataset.labels[utterances])

    def varied(self, utterances: Array, rng: np.random.Generator) -> Samples:
        dataset = self._dataset
        segments, counts = dataset.segments.take(utterances)
        slots = dataset.segments.items[segments]
        swapped = (slots != OUTSIDE) & (rng.random(len(slots)) < SWAPPED)
        bounds = self._values.bounds
        segments[swapped] = self._values.items[
            rng.integers(bounds[slots[swapped]], bounds[slots[swapped] + 1])
        ]
        samples = self._assemble(segments, counts, dataset.labels[utterances])

        items, lengths = samples.tokens.items, np.diff(samples.tokens.bounds)
        novel = rng.random(len(items)) < NOVEL * self._novelty[(samples.tags - 1) // 2]
        items[novel] = self._unknown(novel.sum(), rng) | (items[novel] & 1)
        if len(self._value_tokens):
            borrowed = novel & (rng.random(len(items)) < BORROWED)
            items[borrowed] = rng.choice(self._value_tokens, borrowed.sum()) & ~1 | (items[borrowed] & 1)
        # In a very short utterance, the word that is lost would be all of its meaning.
        stray = (samples.tags == 0) & np.repeat(lengths > 2, lengths) & (rng.random(len(items)) < STRAY)
        items[stray] = self._unknown(stray.sum(), rng)
        items[np.repeat(rng.random(len(lengths)) < LOWER_CASE, lengths)] &= ~1
        return self._with_extra_words(samples, rng)

    def _with_extra_words(self, samples: Samples, rng: np.random.Generator) -> Samples:
        """People say more than an author's few examples do: unknown words go in, but not by a value."""
        bounds, outside = samples.tokens.bounds, np.append(samples.tags == 0, True)
        rows = np.repeat(np.arange(len(samples.labels)), rng.poisson(self._extra_words, len(samples.labels)))
        places = rng.integers(bounds[rows], bounds[rows + 1] + 1)
        clear = (outside[places] | (places == bounds[rows + 1])) & (
            outside[places - 1] | (places == bounds[rows])
        )
        rows, places = rows[clear], places[clear]
        items = np.insert(samples.tokens.items, places, self._unknown(len(places), rng))
        added = np.append(0, np.bincount(rows, minlength=len(samples.labels)).cumsum())
        found, origins = np.insert(samples.tags, places, 0), np.insert(samples.origins, places, MADE_UP)
        return Samples(Ragged(items, bounds + added), found, origins, samples.labels)

    def noise(self, count: int, rng: np.random.Generator) -> Samples:
        """Texts that mean nothing: unknown words among the corpus's common ones."""
        lengths = rng.integers(1, rng.choice(np.diff(self._dataset.utterances.bounds), count) + 1)
        items = self._unknown(lengths.sum(), rng)
        if len(self._common_tokens):
            known = rng.random(len(items)) < np.repeat(rng.uniform(0, 0.7, count), lengths)
            known[lengths.cumsum() - 1 - rng.integers(lengths)] = False
            items[known] = rng.choice(self._common_tokens, known.sum())
        labels = np.full(count, len(self._dataset.intents))
        # Origins from anywhere, or a pretrained encoder's vectors alone would give noise away.
        origins = rng.integers(len(self._dataset.tokens.items), size=len(items))
        return Samples(Ragged(items, np.append(0, lengths.cumsum())), np.zeros_like(items), origins, labels)

    def _unknown(self, count: int, rng: np.random.Generator) -> Array:
        return 2 * rng.integers(*self._invented, count)

    def _assemble(self, segments: Array, counts: Array, labels: Array) -> Samples:
        dataset = self._dataset
        positions, lengths = dataset.tokens.take(segments)
        bounds = np.append(0, lengths.cumsum()[counts.cumsum() - 1])
        found = tags(dataset.segments.items[segments], lengths)
        return Samples(Ragged(dataset.tokens.items[positions], bounds), found, positions, labels)


def _common_tokens(dataset: Dataset) -> Array:
    """Every use of a word that more than one intent has."""
    utterances = dataset.utterances
    words, labels = utterances.items >> 1, np.repeat(dataset.labels, np.diff(utterances.bounds))
    one_of_its_intents = np.zeros(len(dataset.words), labels.dtype)
    one_of_its_intents[words] = labels
    shared = np.bincount(words, weights=labels != one_of_its_intents[words]) > 0
    return utterances.items[shared[words]]


def join(first: Samples, second: Samples) -> Samples:
    bounds = np.append(first.tokens.bounds, first.tokens.bounds[-1] + second.tokens.bounds[1:])
    return Samples(
        Ragged(np.append(first.tokens.items, second.tokens.items), bounds),
        np.append(first.tags, second.tags),
        np.append(first.origins, second.origins),
        np.append(first.labels, second.labels),
    )
