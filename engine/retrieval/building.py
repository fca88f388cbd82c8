"""Count the terms of every sentence, block, heading and document, and weigh them by BM25."""

from array import array
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from engine.corpus import Document
from engine.retrieval.contents import PROBE, Contents, Floats, Ints
from engine.retrieval.corrections import Correction, locate, without_excluded
from engine.retrieval.sentences import Block, blocks
from engine.retrieval.terms import Analyser, trigrams

if TYPE_CHECKING:
    from engine.encoder import Encoder

_SATURATION = 0.8  # BM25's k1
_LENGTH_EFFECT = 0.75  # BM25's b
_SENTENCE_LENGTH_EFFECT = 0.5


class _Stems:
    """Rows of text as the numbers of their stems."""

    def __init__(self, rows: Iterable[Iterable[str]], analyser: Analyser, numbers: dict[str, int]) -> None:
        found, row_starts = array("q"), [0]
        for texts in rows:
            for text in texts:
                found.extend(numbers.setdefault(stem, len(numbers)) for stem in analyser.stems(text))
                found.append(-1)  # no pair reaches across
            row_starts.append(len(found))
        self._height = len(row_starts) - 1
        self._stems = np.array(found, np.int64)
        self._rows = np.repeat(np.arange(self._height), np.diff(row_starts))
        self._paired = np.flatnonzero((self._stems[:-1] >= 0) & (self._stems[1:] >= 0))

    def pairs(self, stem_count: int) -> Ints:
        return self._stems[self._paired] * stem_count + self._stems[self._paired + 1]

    def counts(self, stem_count: int, pairs: Ints) -> Any:
        """(rows, terms)"""
        real = self._stems >= 0
        rows = np.concatenate([self._rows[real], self._rows[self._paired]])
        terms = np.concatenate(
            [self._stems[real], stem_count + np.searchsorted(pairs, self.pairs(stem_count))]
        )
        return _counts(rows, terms, (self._height, stem_count + len(pairs)))


def build(
    documents: Iterable[Document], language: str, encoder: "Encoder | None", corrections: Sequence[Correction]
) -> Contents:
    analyser = Analyser(language)
    documents = list(documents)
    all_blocks: list[Block] = []
    sections: list[tuple[int, tuple[str, ...]]] = []
    section_of_block = []
    pinned: dict[Correction, list[int]] = {}
    lapsed, sentence_count = [], 0
    for number, document in enumerate(documents):
        own = [correction for correction in corrections if correction.source == document.id]
        kept, unfound = without_excluded(list(blocks(document.markdown, analyser.language)), own)
        lapsed += unfound
        pinned |= {pin: [sentence_count + at for at in locate(kept, pin)] for pin in own if pin.question}
        for block in kept:
            sentence_count += len(block.sentences)
            if sections[-1:] != [(number, block.headings)]:
                sections.append((number, block.headings))
            all_blocks.append(block)
            section_of_block.append(len(sections) - 1)
    sentences = [sentence for block in all_blocks for sentence in block.sentences]
    sentence_block = np.repeat(np.arange(len(all_blocks)), [len(block.sentences) for block in all_blocks])
    block_section = np.array(section_of_block, np.int32)
    section_document = np.array([number for number, _ in sections], np.int32)
    sentence_section = block_section[sentence_block]
    paths = [list(dict.fromkeys([documents[number].title, *headings])) for number, headings in sections]
    # A section's first sentence takes up its heading, as an answer takes up its question.
    opens = np.diff(sentence_section, prepend=-1) > 0
    topics = [
        paths[section][-1] if first else "" for section, first in zip(sentence_section, opens, strict=True)
    ]

    numbers: dict[str, int] = {}
    parts = [
        _Stems(zip(topics, sentences, strict=True), analyser, numbers),
        _Stems(([block.lead_in] for block in all_blocks), analyser, numbers),
        _Stems(paths, analyser, numbers),
    ]
    pairs = np.unique(np.concatenate([part.pairs(len(numbers)) for part in parts]))
    in_sentence, in_lead_in, in_headings = (part.counts(len(numbers), pairs) for part in parts)
    in_block = _summed(in_sentence, sentence_block, len(all_blocks)) + in_lead_in + in_headings[block_section]
    in_document = _summed(in_sentence, section_document[sentence_section], len(documents))
    levels = [_bm25(in_sentence, _SENTENCE_LENGTH_EFFECT), *map(_bm25, (in_block, in_headings, in_document))]
    postings = sparse.vstack(levels, format="csr").tocsc()
    all_trigrams, by_trigram = _by_trigram(list(numbers))
    return Contents(
        language=language,
        sentences=sentences,
        headings=[list(headings) for _, headings in sections],
        documents=[
            {"id": d.id, "title": d.title, "collection": d.collection, "url": d.url} for d in documents
        ],
        stems=list(numbers),
        trigrams=all_trigrams,
        sentence_block=sentence_block,
        block_section=block_section,
        block_line=np.array([block.line for block in all_blocks], np.int32),
        block_page=np.array([block.page or 0 for block in all_blocks], np.int32),
        block_is_item=np.array([block.is_item for block in all_blocks], bool),
        section_document=section_document,
        pairs=pairs,
        blocks_with_term=np.bincount(in_block.indices, minlength=in_block.shape[1]).astype(np.int32),
        term_start=postings.indptr.astype(np.int32),
        units=postings.indices.astype(np.int32),
        weights=postings.data.astype(np.float32),
        trigram_start=by_trigram.indptr,
        trigram_stems=by_trigram.indices,
        vectors=_vectors(
            (" ".join(filter(None, row)) for row in zip(topics, sentences, strict=True)), encoder
        ),
        probe=_vectors([PROBE], encoder)[0],
        pins=[(pin.question, pinned[pin]) for pin in corrections if pinned.get(pin)],
        lapsed=lapsed + [pin.id for pin in corrections if pin.question and not pinned.get(pin)],
    )


def _counts(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Any:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def _summed(counts: Any, owners: Ints, owner_count: int) -> Any:
    return _counts(owners, np.arange(len(owners)), (owner_count, len(owners))) @ counts


def _bm25(counts: Any, length_effect: float = _LENGTH_EFFECT) -> Any:
    """1 for a term that is once in a unit of the usual length. The question supplies the IDF."""
    weighted = counts.copy()
    if counts.nnz:
        lengths = counts.sum(axis=1)
        damping = _SATURATION * (1 - length_effect + length_effect * lengths / lengths.mean())
        weighted.data *= (_SATURATION + 1) / (counts.data + np.repeat(damping, np.diff(counts.indptr)))
    return weighted


def _by_trigram(stems: list[str]) -> tuple[list[str], Any]:
    numbers: dict[str, int] = {}
    found = [
        (numbers.setdefault(trigram, len(numbers)), number)
        for number, stem in enumerate(stems)
        for trigram in sorted(trigrams(stem))
    ]
    rows, columns = np.array(found, np.int32).reshape(-1, 2).T
    return list(numbers), _counts(rows, columns, (len(numbers), len(stems)))


def _vectors(texts: Iterable[str], encoder: "Encoder | None") -> Floats:
    return encoder.encode(list(texts)) if encoder else np.zeros((len(list(texts)), 0), np.float32)
