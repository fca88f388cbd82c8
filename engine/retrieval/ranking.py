"""Score every sentence for a question, and say how far a score can be trusted."""

from dataclasses import dataclass
from math import log10
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from engine.retrieval.contents import Contents, Floats
from engine.retrieval.questions import Hits, Matcher

if TYPE_CHECKING:
    from engine.encoder import Encoder

# The shares of a sentence's score.
_SENTENCE, _BLOCK, _HEADINGS, _DOCUMENT = 0.3, 0.3, 0.25, 0.15
# A match on little information may be chance: a question worth one rare word gets half its score.
_DOUBT = 1.0
# With an encoder.
_MEANING = 0.3  # its share of the score; in the confidence it counts as much as the words
_UNRELATED = 0.25  # the cosine that texts on different subjects reach

# The more sentences there are, the better the best match that mere chance gives.
_THRESHOLD = 0.175
_THRESHOLD_PER_TENFOLD = 0.025
_THRESHOLD_FOR_ENCODER = 0.03


@dataclass(frozen=True, slots=True)
class Ranking:
    hits: Hits
    own: Floats  # (S,) for what each sentence itself says
    headings: Floats  # (H,)
    total: Floats  # (S,) with its block, headings and document; above 0 only for a real match
    by_words: Floats  # (S,) the total before an encoder has its say
    by_meaning: Floats | None = None  # (S,) 0 for unrelated texts, 1 for equal ones

    def confidence(self, sentence: int, section: int) -> float:
        information = self.hits.information
        confidence = float(self.by_words[sentence]) * information / (information + _DOUBT)
        if self.by_meaning is not None:
            confidence = (confidence + float(self.by_meaning[sentence])) / 2
        if self.hits.is_lone_word and not self.headings[section]:
            confidence /= 2  # a bare "Delhi" asks nothing, unless a heading makes it a subject
        return min(1.0, max(0.0, confidence))


class Ranker:
    def __init__(self, contents: Contents, encoder: "Encoder | None") -> None:
        self._contents = contents
        self._encoder = encoder
        self._matcher = Matcher(contents)
        chance = _THRESHOLD_PER_TENFOLD * log10(len(contents.sentences) or 1)
        self.threshold = round(_THRESHOLD + chance + (_THRESHOLD_FOR_ENCODER if encoder else 0), 2)
        levels = (contents.sentences, contents.block_line, contents.headings, contents.documents)
        self._level_ends = np.cumsum([len(level) for level in levels]).tolist()

    def rank(self, question: str, allowed: NDArray[np.bool_] | None = None) -> Ranking | None:
        """`allowed` has a flag for each document. None if the question has no word that means anything."""
        contents = self._contents
        hits = self._matcher.hits(question)
        if hits is None or not contents.sentences:
            return None
        s, b, h, d = self._level_ends
        scores = np.bincount(hits.units, hits.scores, minlength=d).astype(float, copy=False)
        own, blocks, headings, documents = scores[:s], scores[s:b], scores[b:h], scores[h:]
        sections = _HEADINGS * headings + _DOCUMENT * documents.take(contents.section_document)
        around = (_BLOCK * blocks + sections.take(contents.block_section)) * (blocks > 0)
        total = by_words = around.take(contents.sentence_block) + _SENTENCE * own
        by_meaning = None
        if self._encoder:
            cosines = contents.vectors @ self._encoder.encode([question])[0]
            by_meaning = (cosines - _UNRELATED) / (1 - _UNRELATED)
            total = (1 - _MEANING) * by_words + _MEANING * by_meaning
            own = (1 - _MEANING) * own + _MEANING * by_meaning
        if allowed is not None:
            total *= allowed[contents.section_document][contents.block_section].take(contents.sentence_block)
        return Ranking(hits, own, headings, total, by_words, by_meaning)
