"""The index: documents go in, passages come out."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from engine.corpus import Document
from engine.errors import BundleError
from engine.results import Answer, Passage
from engine.retrieval import quoting
from engine.retrieval.contents import PROBE, Contents
from engine.retrieval.corrections import Correction
from engine.retrieval.naming import matching_collections
from engine.retrieval.pins import Pins
from engine.retrieval.ranking import Ranker

if TYPE_CHECKING:
    from engine.encoder import Encoder


class Index:
    """Immutable, and safe to share between threads."""

    def __init__(self, contents: Contents, encoder: "Encoder | None" = None) -> None:
        self._contents = contents
        self.needs_encoder = contents.probe.size > 0
        self.encoder = encoder if self.needs_encoder else None
        self.lapsed = frozenset(contents.lapsed)  # the ids of corrections whose passage is gone
        self._ranker = Ranker(contents, self.encoder)
        self._pins = Pins(contents)
        names = [document["collection"] for document in contents.documents]
        self._collection_names, self._document_collection = np.unique(
            np.array(names, str), return_inverse=True
        )
        self.collections = frozenset(filter(None, names))
        self.threshold = self._ranker.threshold

    @classmethod
    def build(
        cls,
        documents: Iterable[Document],
        *,
        language: str = "en",
        encoder: "Encoder | None" = None,
        corrections: Sequence[Correction] = (),
    ) -> "Index":
        from engine.retrieval.building import build  # serving does without its libraries

        return cls(build(documents, language, encoder, corrections), encoder)

    @classmethod
    def load(cls, folder: Path, encoder: "Encoder | None" = None) -> "Index":
        """An index that `needs_encoder` and is given none matches by words alone."""
        contents = Contents.load(folder)
        if encoder and contents.probe.size:
            probe = encoder.encode([PROBE])[0]
            if probe.shape != contents.probe.shape or probe @ contents.probe < 0.99:
                message = f"The index in {folder} was built with another encoder. Index the documents again."
                raise BundleError(message, "other-encoder")
        return cls(contents, encoder)

    def save(self, folder: Path) -> None:
        self._contents.save(folder)

    def answer(self, question: str, *, threshold: float | None = None) -> Answer:
        if pinned := self.pinned(question):
            return Answer(pinned, answered=True)
        best = self.search(question, top_k=1)
        if not best:
            return Answer(None, answered=False)
        return Answer(best[0], answered=best[0].score >= (self.threshold if threshold is None else threshold))

    def pinned(self, question: str) -> Passage | None:
        """What an author chose as the answer to this question, or to one much like it."""
        chosen = self._pins.find(question)
        return self._passage(chosen[0], chosen, 1.0) if chosen else None

    def search(self, query: str, *, collection: str | None = None, top_k: int = 3) -> list[Passage]:
        """The best passages, at most one from a block. Scores run from 0 to 1, like thresholds."""
        allowed = None
        if collection:
            names = matching_collections(collection, self.collections)
            allowed = np.isin(self._collection_names, list(names))[self._document_collection]
        ranking = self._ranker.rank(query, allowed)
        passages: list[Passage] = []
        while ranking and len(passages) < top_k and ranking.total[best := int(ranking.total.argmax())] > 0:
            chosen = quoting.choose(best, ranking, self._contents)
            section = self._contents.block_section[self._contents.sentence_block[best]]
            passages.append(self._passage(best, chosen, ranking.confidence(best, section)))
            first, last = quoting.block_of(best, self._contents), quoting.block_of(chosen[-1], self._contents)
            ranking.total[first.start : last.stop] = 0
        return passages

    def _passage(self, best: int, chosen: list[int], score: float) -> Passage:
        contents = self._contents
        block = contents.sentence_block[best]
        section = contents.block_section[block]
        document = contents.documents[contents.section_document[section]]
        return Passage(
            text=quoting.join(chosen, contents),
            source=document["id"],
            title=document["title"],
            headings=tuple(contents.headings[section]),
            score=round(score, 4),
            line=int(contents.block_line[block]),
            page=int(contents.block_page[block]) or None,
            url=document["url"],
        )
