"""Two classic ways to rank texts for a query. Texts and queries are lists of terms."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize

from engine.inference.runtime import Array

Terms = Sequence[str]
Ranker = Callable[[Terms], Array]  # a score for each text; 0 if they have no term in common

COLLECTION_SHARE = 0.5  # Jelinek and Mercer's lambda


def tf_idf_cosine(texts: Sequence[Terms]) -> Ranker:
    vectoriser = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    vectors = vectoriser.fit_transform(texts)
    return lambda query: (vectors @ vectoriser.transform([query]).T).toarray().ravel()


def query_likelihood(texts: Sequence[Terms]) -> Ranker:
    """The log likelihood of the query under each text's smoothed model, less the part that all share."""
    vectoriser = CountVectorizer(analyzer=list)
    counts = vectoriser.fit_transform(texts)
    overall = np.asarray(counts.sum(axis=0)).ravel() / counts.sum()
    weights = normalize(counts.astype(float), "l1")
    weights.data = np.log1p((1 / COLLECTION_SHARE - 1) * weights.data / overall[weights.indices])
    return lambda query: (weights @ vectoriser.transform([query]).T).toarray().ravel()
