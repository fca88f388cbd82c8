"""Simpler intent models, behind one interface: texts and labels go in, and a way to score texts comes out."""

import warnings
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from engine.evaluation import cases, encoders
from engine.evaluation.cases import Outcome, Split, Trial
from engine.inference import features
from engine.inference.runtime import Array
from engine.options import TrainingOptions
from engine.text import tokens
from engine.training.parser import examples
from engine.training.rivals import bag_of_words as bag_network
from engine.training.rivals import starspace as starspace_network
from engine.training.run import Report

Scorer = Callable[[Sequence[str]], Array]  # (texts, intents)
Rival = Callable[[Sequence[str], Array, TrainingOptions], Scorer]

_MOST_WEIGHTS = 16_000_000  # of Naive Bayes, which has one for each feature and intent
_CHUNK = 1024  # texts scored at once
_SEARCHED_ON = 2_000  # utterances


def naive_bayes(texts: Sequence[str], labels: Array, options: TrainingOptions) -> Scorer:
    vectoriser = CountVectorizer(analyzer=_with_pairs, max_features=_MOST_WEIGHTS // int(labels.max() + 1))
    model = MultinomialNB(alpha=0.1).fit(vectoriser.fit_transform(texts), labels)
    return lambda asked: model.predict_joint_log_proba(vectoriser.transform(asked))


def bag_of_words(texts: Sequence[str], labels: Array, options: TrainingOptions) -> Scorer:
    vectoriser = CountVectorizer(analyzer=_words, binary=True, max_features=options.vocabulary_cap)
    score = bag_network.fit(vectoriser.fit_transform(texts), labels, options.seed)
    return lambda asked: score(vectoriser.transform(asked))


def starspace(
    texts: Sequence[str], labels: Array, options: TrainingOptions, *, character_ngrams: bool = False
) -> Scorer:
    analyser = _with_ngrams if character_ngrams else _words
    vectoriser = TfidfVectorizer(analyzer=analyser, max_features=options.vocabulary_cap)
    score = starspace_network.fit(vectoriser.fit_transform(texts), labels, options.seed)
    return lambda asked: score(vectoriser.transform(asked))


def pretrained_svm(texts: Sequence[str], labels: Array, options: TrainingOptions) -> Scorer:
    def vectors(some: Sequence[str]) -> Array:
        encode = encoders.load(options.pretrained).encode_tokens
        chunks = (encode(some[start : start + _CHUNK]) for start in range(0, len(some), _CHUNK))
        return np.array([one.sentence for chunk in chunks for one in chunk])

    # Each intent's first text always trains, so that no part lacks an intent, however small the corpus.
    firsts, rng = np.unique(labels, return_index=True)[1], np.random.default_rng(options.seed)
    drawn = (rng.permutation(len(texts))[:_SEARCHED_ON] for _ in range(2))
    cut = min(len(texts), _SEARCHED_ON) // 4 + 1
    parts = [(np.union1d(firsts, rows[cut:]), rows[:cut]) for rows in drawn]
    model = LinearSVC(dual=True, tol=0.1, max_iter=100, random_state=options.seed)
    with warnings.catch_warnings(action="ignore"):
        search = GridSearchCV(model, {"C": [1, 0.3, 3, 10]}, cv=parts).fit(vectors(texts), labels)

    def score(asked: Sequence[str]) -> Array:
        margins = search.decision_function(vectors(asked))
        return margins if margins.ndim == 2 else np.column_stack([-margins, margins])

    return score


def trial(rival: Rival, split: Split, options: TrainingOptions, report: Report) -> Trial:
    """It learns from the examples that the parser gets, but for those out of scope."""
    by_intent = examples.choose(split.corpus).by_intent
    names = list(by_intent)
    texts = [utterance.text for utterances in by_intent.values() for utterance in utterances]
    labels = np.repeat(np.arange(len(names)), [len(utterances) for utterances in by_intent.values()])
    started = encoders.clock(options.pretrained)
    score = rival(texts, labels, options)
    seconds = encoders.clock(options.pretrained) - started

    numbers, barred, outcomes = {name: n for n, name in enumerate(names)}, cases.barred(split), []
    for start in range(0, len(split.held_out), _CHUNK):
        asked = split.held_out[start : start + _CHUNK]
        for row, (case, scores) in enumerate(zip(asked, score([c.text for c in asked]), strict=True), start):
            scores[[numbers[name] for name in barred[row] if name in numbers]] = -np.inf
            outcomes.append(Outcome(case, names[scores.argmax()]))
    return Trial(outcomes, seconds)


def _words(text: str) -> list[str]:
    return [tokens.fold(token) for token in tokens.split(text)]


def _with_pairs(text: str) -> list[str]:
    words = _words(text)
    return [*words, *map(" ".join, pairwise(words))]


def _with_ngrams(text: str) -> list[str]:
    return [feature for word in _words(text) for feature in features.of_word(word)]
