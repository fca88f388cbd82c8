"""Score every sentence for a question, and say how far a score can be trusted."""

from dataclasses import dataclass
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
_MEANING = 0.5  # its share of the score
_UNRELATED = 0.25  # the cosine that texts on different subjects reach

THRESHOLD = 0.25


@dataclass(frozen=True, slots=True)
class Ranking:
    hits: Hits
    own: Floats  # (S,) for what each sentence itself says
    headings: Floats  # (H,)
    total: Floats  # (S,) with its block, headings and document; above 0 only for a real match

    def confidence(self, sentence: int) -> float:
        information = self.hits.information
        return min(1.0, float(self.total[sentence]) * information / (information + _DOUBT))


class Ranker:
    def __init__(self, contents: Contents, encoder: "Encoder | None") -> None:
        self._contents = contents
        self._encoder = encoder
        self._matcher = Matcher(contents)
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
        total = around.take(contents.sentence_block)
        total += _SENTENCE * own
        if self._encoder:
            cosines = contents.vectors @ self._encoder.encode([question])[0]
            meaning = _MEANING * (cosines - _UNRELATED) / (1 - _UNRELATED)
            total = (1 - _MEANING) * total + meaning
            own = (1 - _MEANING) * own + meaning
        if allowed is not None:
            total *= allowed[contents.section_document][contents.block_section].take(contents.sentence_block)
        return Ranking(hits, own, headings, total)
