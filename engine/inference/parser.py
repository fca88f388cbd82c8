"""Text to intent and slots."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from engine import limits
from engine.inference import features, gazetteer, pretrained, runtime, tagging
from engine.inference.blend import Blend
from engine.inference.runtime import Array, Graph
from engine.results import Guess, Parse, SlotValue
from engine.text import tokens

if TYPE_CHECKING:
    from engine.encoder import Encoder

RANKED = 5
_CACHED_NUMBERS = 4 * limits.MB  # across the vectors of recently seen words
_TOKENS_A_BATCH = 1024
_WORD_CHARACTER = re.compile(r"\w")


class Parser:
    def __init__(self, folder: Path, encoder: "Encoder | None" = None) -> None:
        """`encoder` is the pretrained one that it was trained with, if any."""
        described, arrays = runtime.load(folder)
        self.intents: list[str] = described["intents"]
        self.blend = Blend(**described["blend"])
        self._intent_ids = {name: number for number, name in enumerate(self.intents)}
        self._slots: list[str] = described["slots"]
        self._slots_of: list[list[int]] = described["slots_of_intents"]
        self._features = {feature: number for number, feature in enumerate(described["features"])}
        self._pairs = {tuple(pair.split(" ")): number for number, pair in enumerate(described["pairs"])}
        self._known_values: dict[str, int] = described["known_values"]
        self._arrays = arrays
        self._size = arrays["embeddings"].shape[1]
        self._pretrained = encoder
        self._encoder = Graph(folder / "encoder.onnx")
        self._tagger = Graph(folder / "tagger.onnx") if self._slots else None
        width = self._size + len(self.intents)
        self._word = lru_cache(_CACHED_NUMBERS // width)(self._word_vector)
        self._tag_set = lru_cache(256)(self._tags_and_transitions)

    @property
    def threshold(self) -> float:
        return self.blend.threshold

    def parse(
        self,
        text: str,
        *,
        without: Collection[str] = (),
        intent: str | None = None,
        encoded: list[Array] | None = None,
    ) -> Parse:
        """`without` are intents that may not win; with `intent`, slots are tagged as that intent's.

        Calls for one text can share an `encoded` list, which the first fills and the others reuse.
        """
        shared = [] if encoded is None else encoded
        return self._parse_alike([text], [tokens.split(text)], without, intent, shared)[0]

    def parse_many(self, texts: Sequence[str]) -> list[Parse]:
        split = [tokens.split(text) for text in texts]
        by_length = defaultdict(list)
        for position, text_tokens in enumerate(split):
            by_length[len(text_tokens)].append(position)
        parses: dict[int, Parse] = {}
        for length, positions in by_length.items():
            size = max(1, _TOKENS_A_BATCH // (length + 1))
            for start in range(0, len(positions), size):
                batch = positions[start : start + size]
                found = self._parse_alike([texts[p] for p in batch], [split[p] for p in batch], (), None, [])
                parses.update(zip(batch, found, strict=True))
        return [parses[position] for position in range(len(texts))]

    def _parse_alike(
        self,
        texts: list[str],
        split: list[list[str]],
        without: Collection[str],
        only: str | None,
        encoded: list[Array],
    ) -> list[Parse]:
        """Parses texts that have the same number of tokens."""
        if not split[0] or (only is not None and only not in self._intent_ids):
            return [Parse((Guess(only or self.intents[0], 0.0),), in_scope=False)] * len(texts)
        words = [[tokens.fold(token) for token in text_tokens] for text_tokens in split]
        encoded[:] = states, network, linear = encoded or self._encode(texts, split, words)
        barred = [self._intent_ids[name] for name in without if name in self._intent_ids]
        if barred:
            network = network.copy()
            network[:, barred] = tagging.IMPOSSIBLE
        confidences = self.blend.confidences(network, linear)
        for row, text in enumerate(texts):
            if not _WORD_CHARACTER.search(text):  # "?!" means something only if an author said so
                confidences[row] = 0
        recalled = self._recall(words, confidences, barred)
        if only is None:
            ranked = np.argsort(-confidences, axis=1, kind="stable")[:, :RANKED]
        else:
            ranked = np.full((len(texts), 1), self._intent_ids[only])
        slots = self._tag(texts, states, ranked[:, 0], recalled)
        shown = confidences[np.arange(len(texts))[:, None], ranked].astype(float).round(4).tolist()
        names = self.intents
        return [
            Parse(tuple(map(Guess, [names[i] for i in best], sure)), sure[0] >= self.threshold, found)
            for best, sure, found in zip(ranked.tolist(), shown, slots, strict=True)
        ]

    def _encode(self, texts: list[str], split: list[list[str]], words: list[list[str]]) -> list[Array]:
        """The BiLSTM's states (B, T, 2H), and the network's and the linear model's scores (B, I + 1)."""
        arrays, size = self._arrays, self._size
        vectors = np.array(
            [
                list(map(self._word, row, features.capitals(text, text_tokens)))
                for text, text_tokens, row in zip(texts, split, words, strict=True)
            ]
        )
        unknown, edge = len(self._pairs), [features.EDGE]
        pairs = np.array(
            [
                [self._pairs.get(pair, unknown) for pair in zip(edge + row, row + edge, strict=True)]
                for row in words
            ]
        )
        sums = vectors[:, :, size:].sum(axis=1)
        weighted = sums[:, :-1] + arrays["pair_weights"][pairs].sum(axis=1, dtype=np.float32)
        squares = sums[:, -1] + arrays["pair_squares"][pairs].sum(axis=1)
        linear = weighted * (arrays["scale"] / np.sqrt(squares))[:, None] + arrays["intercepts"]
        inputs = [vectors[:, :, :size]]
        if self._slots:
            marks = np.array([gazetteer.marks(self._known_values, row) for row in words], "<u8")
            inputs.append(gazetteer.spread(marks, len(self._slots)))
        if self._pretrained:
            sentences, meanings = pretrained.encode(self._pretrained, texts)
            linear += sentences @ arrays["sentence_weights"]
            inputs.append((meanings @ arrays["projection"]).reshape(*vectors.shape[:2], -1))
        return [*self._encoder(np.concatenate(inputs, axis=2)), linear]

    def _word_vector(self, word: str, capital: bool) -> Array:
        """Its embedding, its share of each linear score, then its share of the squared TF-IDF length."""
        arrays, unknown = self._arrays, len(self._features)
        rows = np.array([self._features.get(feature, unknown) for feature in features.of_word(word)])
        embedding_weights, linear_weights = np.array(
            [features.embedding_weights(len(rows)), features.linear_weights(len(rows))], np.float32
        )
        return np.concatenate(
            [
                embedding_weights @ arrays["embeddings"][rows] + capital * arrays["capital"],
                linear_weights @ arrays["weights"][rows],
                [np.square(linear_weights * arrays["idf"][rows]).sum()],
            ],
            dtype=np.float32,
        )

    def _recall(self, words: list[list[str]], confidences: Array, barred: list[int]) -> dict[int, int]:
        """Gives each text that was trained on its own intent, and answers with its place in the arrays."""
        known = self._arrays["known_signatures"]
        signatures = [features.signature(row) for row in words]
        recalled = {}
        for row, place in enumerate(known.searchsorted(signatures).tolist()):
            if place < len(known) and known[place] == signatures[row]:
                intent = self._arrays["known_intents"][place]
                if intent not in barred:
                    confidences[row] *= 0.01
                    if intent < len(self.intents):  # else it is an out-of-scope example
                        confidences[row, intent] += 0.99
                        recalled[row] = place
        return recalled

    def _tag(
        self, texts: list[str], states: Array, intents: Array, recalled: dict[int, int]
    ) -> list[tuple[SlotValue, ...]]:
        chosen = intents.tolist()
        if self._tagger is None or not any(self._slots_of[intent] for intent in chosen):
            return [()] * len(texts)
        (scores,) = self._tagger(states, intents)
        found = []
        for row, (text, intent) in enumerate(zip(texts, chosen, strict=True)):
            if row in recalled and self._arrays["known_intents"][recalled[row]] == intent:
                start = self._arrays["known_starts"][recalled[row]]
                tags = self._arrays["known_tags"][start : start + scores.shape[1]].tolist()
            else:
                allowed, transitions = self._tag_set(intent)
                tags = allowed[tagging.viterbi(scores[row][:, allowed], transitions)].tolist()
            found.append(self._values(text, tags) if any(tags) else ())
        return found

    def _tags_and_transitions(self, intent: int) -> tuple[Array, Array]:
        allowed = np.array(tagging.tags_of(self._slots_of[intent]))
        return allowed, self._arrays["transitions"][np.ix_(allowed, allowed)]

    def _values(self, text: str, tags: list[int]) -> tuple[SlotValue, ...]:
        offsets = tokens.offsets(text)
        spans = [(slot, offsets[first][0], offsets[last][1]) for slot, first, last in tagging.values(tags)]
        return tuple(
            SlotValue(self._slots[slot], start, end, text[start:end], text[start:end])
            for slot, start, end in spans
        )
