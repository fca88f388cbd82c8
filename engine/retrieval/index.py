"""Rank sentences for a question, choose what to quote, and say when not to answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from engine.corpus import Document
from engine.results import Answer, Passage
from engine.retrieval.contents import Contents, Floats
from engine.retrieval.naming import matching_collections
from engine.retrieval.questions import Hits, Matcher

if TYPE_CHECKING:
    from engine.encoder import Encoder

_SENTENCE, _BLOCK, _HEADINGS, _DOCUMENT = 0.3, 0.3, 0.25, 0.15
_NEAR = 0.75
_PASSAGE_CHARACTERS = 480
_DOUBT = 1.0
_THRESHOLD = 0.24


@dataclass(frozen=True, slots=True)
class _Ranking:
    hits: Hits
    own: Floats  # (S,) what each sentence itself says
    total: Floats  # (S,) with its block, headings and document


class Index:
    """Immutable, and safe to share between threads."""

    def __init__(self, contents: Contents, encoder: "Encoder | None" = None) -> None:
        self._contents = contents
        self._encoder = encoder
        self._matcher = Matcher(contents)
        sizes = (contents.sentences, contents.block_line, contents.headings, contents.documents)
        self._level_ends = np.cumsum([len(level) for level in sizes]).tolist()
        self._block_start = np.searchsorted(contents.sentence_block, np.arange(len(contents.block_line) + 1))
        self.collections = frozenset(
            filter(None, (document["collection"] for document in contents.documents))
        )
        self.needs_encoder = contents.vectors.shape[1] > 0
        self.threshold = _THRESHOLD

    @classmethod
    def build(
        cls, documents: Iterable[Document], *, language: str = "en", encoder: "Encoder | None" = None
    ) -> "Index":
        from engine.retrieval.building import build  # serving does without its libraries

        return cls(build(documents, language, encoder), encoder)

    @classmethod
    def load(cls, folder: Path, encoder: "Encoder | None" = None) -> "Index":
        return cls(Contents.load(folder), encoder)

    def save(self, folder: Path) -> None:
        self._contents.save(folder)

    def answer(self, question: str, *, threshold: float | None = None) -> Answer:
        best = self.search(question, top_k=1)
        if not best:
            return Answer(None, answered=False)
        return Answer(best[0], answered=best[0].score >= (self.threshold if threshold is None else threshold))

    def search(self, query: str, *, collection: str | None = None, top_k: int = 3) -> list[Passage]:
        """The best passages, at most one from a block."""
        ranking = self._rank(query, collection)
        passages: list[Passage] = []
        while ranking and len(passages) < top_k and ranking.total[best := int(ranking.total.argmax())] > 0:
            passages.append(self._passage(best, ranking))
            block = self._contents.sentence_block[best]
            ranking.total[self._block_start[block] : self._block_start[block + 1]] = 0
        return passages

    def _rank(self, query: str, collection: str | None) -> _Ranking | None:
        contents = self._contents
        hits = self._matcher.hits(query)
        if hits is None:
            return None
        a, b, c, d = self._level_ends
        scores = np.bincount(hits.units, hits.scores, minlength=d)
        sentences, blocks, headings, documents = scores[:a], scores[a:b], scores[b:c], scores[c:]
        around = _HEADINGS * headings + _DOCUMENT * documents.take(contents.section_document)
        around = (_BLOCK * blocks + around.take(contents.block_section)) * (blocks > 0)
        if collection:
            names = matching_collections(collection, self.collections)
            inside = np.array([document["collection"] in names for document in contents.documents])
            around[~inside[contents.section_document][contents.block_section]] = -np.inf
        return _Ranking(hits, sentences, _SENTENCE * sentences + around.take(contents.sentence_block))

    def _passage(self, best: int, ranking: _Ranking) -> Passage:
        contents = self._contents
        block = contents.sentence_block[best]
        section = contents.block_section[block]
        document = contents.documents[contents.section_document[section]]
        chosen = [best]
        for _ in range(2):
            room = _PASSAGE_CHARACTERS - sum(len(contents.sentences[n]) for n in chosen)
            near = [
                n
                for n in (max(chosen) + 1, min(chosen) - 1)
                if self._block_start[block] <= n < self._block_start[block + 1]
                and ranking.total[n] >= _NEAR * ranking.total[best]
                and len(contents.sentences[n]) <= room
            ]
            if near:
                chosen.append(max(near, key=ranking.total.__getitem__))
        information = ranking.hits.information
        return Passage(
            text=" ".join(contents.sentences[n] for n in sorted(chosen)),
            source=document["id"],
            title=document["title"],
            headings=tuple(contents.headings[section]),
            score=round(min(1.0, float(ranking.total[best]) * information / (information + _DOUBT)), 4),
            line=int(contents.block_line[block]),
            page=int(contents.block_page[block]) or None,
            url=document["url"],
        )
