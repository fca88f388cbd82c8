"""The parser's training data as flat arrays, which both the network and the linear model read."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.corpus import Span, Utterance
from engine.inference import features
from engine.inference.runtime import Array
from engine.text import tokens
from engine.training.parser.examples import Examples

OUTSIDE = -1  # the slot of a segment that is no value


def ragged(starts: Array, lengths: Array) -> Array:
    """The ranges start, start + 1, ... of each length, joined."""
    return np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())


@dataclass(frozen=True)
class Ragged:
    """Rows of unequal length: row i is items[bounds[i] : bounds[i + 1]]."""

    items: Array
    bounds: Array

    def take(self, rows: Array) -> tuple[Array, Array]:
        """The positions of these rows' items, and each row's length."""
        lengths = self.bounds[rows + 1] - self.bounds[rows]
        return ragged(self.bounds[rows], lengths), lengths


@dataclass(frozen=True)
class Dataset:
    """An utterance is a row of segments, each a slot's value or the text between two values.

    A token is twice its word's number, plus one if it starts with a capital.
    """

    intents: list[str]  # label len(intents) means out of scope
    slots: list[str]
    slots_of_intents: list[list[int]]
    words: list[str]
    labels: Array  # (utterances,)
    segments: Ragged  # each utterance's segments' slots; list values follow the last utterance's
    tokens: Ragged  # each segment's tokens

    @property
    def utterances(self) -> Ragged:
        """Each utterance's tokens."""
        bounds = self.tokens.bounds[self.segments.bounds]
        return Ragged(self.tokens.items[: bounds[-1]], bounds)


def tags(slots: Array, lengths: Array) -> Array:
    """The BIO tags of the tokens of segments with these slots and lengths."""
    found = np.repeat(2 * slots + 2, lengths)
    found[(lengths.cumsum() - lengths)[slots != OUTSIDE]] -= 1
    return found


def build(examples: Examples) -> tuple[Dataset, list[str]]:
    """Also answers with the texts whose tokens it holds, in order."""
    intents, texts = list(examples.by_intent), []
    words: dict[str, int] = {}
    token_ids: dict[tuple[str, bool], int] = {}
    slots: dict[str, int] = {}
    slots_of_intents: list[set[int]] = [set() for _ in intents]
    labels, segment_slots, segment_bounds = array("q"), array("q"), array("q", [0])
    token_items, token_bounds = array("i"), array("q", [0])

    def add_token(key: tuple[str, bool]) -> int:
        token_ids[key] = 2 * words.setdefault(tokens.fold(key[0]), len(words)) + key[1]
        return token_ids[key]

    def encode(text: str) -> list[int]:
        texts.append(text)
        split = tokens.split(text)
        keys = zip(split, features.capitals(text, split), strict=True)
        return [token_ids[key] if key in token_ids else add_token(key) for key in keys]

    def add_segment(slot: int, encoded: list[int]) -> None:
        if encoded:
            segment_slots.append(slot)
            token_items.extend(encoded)
            token_bounds.append(len(token_items))

    for label, utterances in enumerate([*examples.by_intent.values(), examples.out_of_scope]):
        for utterance in utterances:
            encoded, position = encode(utterance.text), 0
            for span, first, end in _token_spans(utterance) if label < len(intents) else ():
                slot = slots.setdefault(span.slot, len(slots))
                slots_of_intents[label].add(slot)
                add_segment(OUTSIDE, encoded[position:first])
                add_segment(slot, encoded[first:end])
                position = end
            add_segment(OUTSIDE, encoded[position:])
            labels.append(label)
            segment_bounds.append(len(segment_slots))
    for name, value in examples.list_values:
        if name in slots:
            add_segment(slots[name], encode(value))

    built = Dataset(
        intents=intents,
        slots=list(slots),
        slots_of_intents=[sorted(found) for found in slots_of_intents],
        words=list(words),
        labels=np.array(labels),
        segments=Ragged(np.array(segment_slots), np.array(segment_bounds)),
        tokens=Ragged(np.array(token_items), np.array(token_bounds)),
    )
    return built, texts


def _token_spans(utterance: Utterance) -> Iterator[tuple[Span, int, int]]:
    """A span that cuts through a token takes all of it, unless an earlier span did."""
    if not utterance.spans:
        return
    starts, ends = zip(*tokens.offsets(utterance.text), strict=True)
    position = 0
    for span in utterance.spans:
        first, end = max(position, bisect_right(ends, span.start)), bisect_left(starts, span.end)
        if first < end:
            yield span, first, end
            position = end
