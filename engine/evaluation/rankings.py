"""Sets the index's ranking beside two classic ones, on questions whose answer is known."""

from collections.abc import Sequence

import numpy as np

from engine.corpus import Document
from engine.evaluation import encoders, likelihood
from engine.evaluation.cases import Question
from engine.evaluation.scores import FEWEST_OF_ONE, percent
from engine.inference.runtime import Array
from engine.results import Json
from engine.retrieval.building import build
from engine.retrieval.ranking import Ranker
from engine.retrieval.terms import Analyser
from engine.text import tokens

FEWEST_QUESTIONS = FEWEST_OF_ONE


def compare(
    documents: Sequence[Document], questions: Sequence[Question], *, language: str, pretrained: str = ""
) -> Json:
    """All rank the same paragraphs, without the author's pinned answers. `rankers` is empty on too little."""
    encoder = encoders.load(pretrained) if pretrained else None
    contents, analyser = build(documents, language, encoder, ()), Analyser(language)
    sentences: list[list[str]] = [[] for _ in contents.block_section]
    for sentence, block in zip(contents.sentences, contents.sentence_block, strict=True):
        sentences[block].append(sentence)
    texts = [tokens.gist(" ".join(own)) for own in sentences]
    sources = [contents.documents[n]["id"] for n in contents.section_document[contents.block_section]]

    def answering(question: Question) -> list[int]:
        words = [tokens.gist(one) for one in question.words]
        return [
            block
            for block, (text, source) in enumerate(zip(texts, sources, strict=True))
            if question.source in ("", source) and all(one in text for one in words)
        ]

    asked = [(q.text, blocks) for q in questions if (q.source or q.words) and (blocks := answering(q))]
    terms = [
        analyser.stems(" ".join([*contents.headings[section], *own]))
        for section, own in zip(contents.block_section, sentences, strict=True)
    ]
    counts = {"questions": len(asked), "left_out": len(questions) - len(asked)}
    if len(asked) < FEWEST_QUESTIONS or not any(terms):
        return {**counts, "rankers": {}}
    ranker = Ranker(contents, encoder)

    def ours(question: str) -> Array:
        best = np.zeros(len(texts))
        if ranking := ranker.rank(question):
            np.maximum.at(best, contents.sentence_block, ranking.total)
        return best

    cosine, likely = likelihood.tf_idf_cosine(terms), likelihood.query_likelihood(terms)
    ranks = {
        "ours": [_rank(ours(text), blocks) for text, blocks in asked],
        "tf_idf": [_rank(cosine(analyser.question_stems(text)), blocks) for text, blocks in asked],
        "query_likelihood": [_rank(likely(analyser.question_stems(text)), blocks) for text, blocks in asked],
    }
    return {**counts, "rankers": {name: _measures(found) for name, found in ranks.items()}}


def _rank(scores: Array, answering: list[int]) -> float:
    """Of the best paragraph that answers, from 1. In a tie, the earlier paragraph leads."""
    best = answering[scores[answering].argmax()]
    ahead = np.sum(scores > scores[best]) + np.sum(scores[:best] == scores[best])
    return 1 + int(ahead) if scores[best] > 0 else np.inf


def _measures(ranks: Sequence[float]) -> Json:
    return {
        "first": percent(sum(rank == 1 for rank in ranks), len(ranks)),
        "top_three": percent(sum(rank <= 3 for rank in ranks), len(ranks)),
        "reciprocal_rank": percent(sum(1 / rank for rank in ranks), len(ranks)),
    }
