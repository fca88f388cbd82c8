"""Find a question's terms in an index, and say how much each one tells."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import log

import numpy as np

from engine.retrieval.contents import Contents, Floats, Ints
from engine.retrieval.terms import Analyser, trigrams

_PAIR_SHARE = 0.25  # of a score, for words that stand side by side as in the question
_LIKENESS = 0.6  # the least share of trigrams at which two stems count as kin
_KIN_WEIGHT = 0.5
_MOST_KIN = 3
_LIGHT_WEIGHT = 0.3
_PRIOR_BLOCKS = 20  # imagined blocks, so that a word in a tiny collection's only block still counts as rare


@dataclass(frozen=True, slots=True)
class Hits:
    """Every place where a term of the question occurs."""

    units: Ints
    scores: Floats  # over all terms, about 1 for a unit that has each once
    words: Ints  # which of the question's distinct words it stands for; one past the last for a pair
    shares: Floats  # each word's share of the question, then 0 for the pairs
    information: float  # of the whole question, counted in words that no document has
    is_lone_word: bool


class Matcher:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._analyser = Analyser(contents.language)
        self._stems = {stem: number for number, stem in enumerate(contents.stems)}
        self._trigrams = {trigram: number for number, trigram in enumerate(contents.trigrams)}
        self._trigram_counts = np.bincount(contents.trigram_stems, minlength=len(contents.stems))
        self._blocks = len(contents.block_line) + _PRIOR_BLOCKS
        self._word = lru_cache(maxsize=10_000)(self._look_up)

    def hits(self, question: str) -> Hits | None:
        stems = self._analyser.question_stems(question)
        words = [self._word(stem) for stem in dict.fromkeys(stems)]
        total = sum(rarity for rarity, _ in words)
        found = [
            (term, (1 - _PAIR_SHARE) * weight / total, number)
            for number, (_, terms) in enumerate(words)
            for term, weight in terms
        ]
        if not words:
            return None
        found += [(term, _PAIR_SHARE * share, len(words)) for term, share in self._pairs(stems)]
        terms, weights, numbers = zip(*found, strict=True) if found else ((), (), ())
        start = self._contents.term_start
        spans = [slice(start[term], start[term + 1]) for term in terms]
        lengths = [span.stop - span.start for span in spans]
        spans.append(slice(0))  # there is always something to concatenate
        return Hits(
            units=np.concatenate([self._contents.units[span] for span in spans], dtype=np.intp),
            scores=np.concatenate([self._contents.weights[span] for span in spans])
            * np.repeat(weights, lengths),
            words=np.repeat(np.array(numbers, np.int16), lengths),
            shares=np.array([*(rarity / total for rarity, _ in words), 0.0]),
            information=total / self._rarity(None),
            is_lone_word=len(stems) == 1 and len(question.split()) == 1,
        )

    def _rarity(self, term: int | None) -> float:
        """The IDF."""
        return log(self._blocks / (0.5 + (0 if term is None else int(self._contents.blocks_with_term[term]))))

    def _look_up(self, stem: str) -> tuple[float, list[tuple[int, float]]]:
        """A word's rarity, and the terms that stand for it with their weights."""
        own = self._stems.get(stem)
        rarity = self._rarity(own)
        if stem in self._analyser.light_stems:
            return _LIGHT_WEIGHT * rarity, [] if own is None else [(own, _LIGHT_WEIGHT * rarity)]
        kin = self._kin(stem)
        if own is None:  # misspelt, or in another form
            return rarity, [(term, likeness * self._rarity(term)) for term, likeness in kin[:1]]
        others = [
            (term, _KIN_WEIGHT * likeness**2 * min(rarity, self._rarity(term))) for term, likeness in kin
        ]
        return rarity, [(own, rarity), *others]

    def _kin(self, stem: str) -> list[tuple[int, float]]:
        """Other stems that are spelt much like this one, the likest first."""
        own = trigrams(stem)
        start, stems = self._contents.trigram_start, self._contents.trigram_stems
        known = [self._trigrams[trigram] for trigram in own if trigram in self._trigrams]
        if not known:
            return []
        terms, shared = np.unique(
            np.concatenate([stems[start[n] : start[n + 1]] for n in known]), return_counts=True
        )
        likeness = 2 * shared / (len(own) + self._trigram_counts[terms])
        near = np.flatnonzero((likeness >= _LIKENESS) & (terms != self._stems.get(stem, -1)))
        best = near[np.argsort(-likeness[near], kind="stable")[:_MOST_KIN]]
        return list(zip(terms[best].tolist(), likeness[best].tolist(), strict=True))

    def _pairs(self, stems: list[str]) -> list[tuple[int, float]]:
        """The question's pairs of neighbouring words that some document has, each with its share of all."""
        stem_count, pairs = len(self._stems), self._contents.pairs
        terms: list[int | None] = []
        for first, second in dict.fromkeys(pairwise(stems)):
            term = None
            if first in self._stems and second in self._stems:
                key = self._stems[first] * stem_count + self._stems[second]
                place = int(pairs.searchsorted(key))
                term = stem_count + place if place < len(pairs) and pairs[place] == key else None
            terms.append(term)
        total = sum(map(self._rarity, terms))
        return [(term, self._rarity(term) / total) for term in terms if term is not None]
