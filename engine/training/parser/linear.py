"""The linear model: an SVM on TF-IDF of words, word pairs and character n-grams."""

import numpy as np
from scipy import sparse

from engine.inference import features
from engine.inference.runtime import Array
from engine.training.parser.dataset import Dataset
from engine.training.parser.lexicon import Lexicon
from engine.training.parser.svm import INTERCEPT, SVM

MOST_WEIGHTS = 32_000_000  # one byte each when served; the rarest features go first
MOST_UTTERANCES = 150_000
PASSES, FEWEST_STEPS = 4, 12_000
SENTENCE_WEIGHT = 1.5  # of a pretrained encoder's vector, beside a TF-IDF vector of length 1


def fit(
    dataset: Dataset, lexicon: Lexicon, sentences: Array, held_out: Array, seed: int
) -> tuple[list[str], dict[str, Array], Array]:
    """The word pairs, the arrays to serve, and the held-out utterances' scores from before it saw them."""
    classes = len(dataset.intents) + 1
    rng = np.random.default_rng(seed)
    rows = _sample(dataset.labels, held_out, rng)
    positions, lengths = dataset.utterances.take(rows)
    words, bounds = dataset.tokens.items[positions] >> 1, np.append(0, lengths.cumsum())
    room = MOST_WEIGHTS // classes
    kept = min(len(lexicon.features), room * 3 // 4)

    in_words = _matrix(lexicon.of_words.items, lexicon.of_words.bounds, len(lexicon.features) + 1)
    in_words.data = lexicon.linear_weights
    texts = _matrix(words, bounds, len(lexicon.counts))
    counts = texts @ in_words
    idf = _idf(np.bincount(counts.indices, minlength=counts.shape[1]), len(rows))
    pairs, in_pairs = _pairs(words, bounds, dataset.words, room - kept)
    pair_idf = features.PAIR_WEIGHT * _idf(np.bincount(in_pairs.indices, minlength=len(pairs) + 1), len(rows))

    # Each word adds its own square to a text's length, so serving can keep one vector for a word.
    squares = np.add.reduceat(np.square(in_words.data * idf[in_words.indices]), in_words.indptr[:-1])
    norms = np.sqrt(texts @ squares + in_pairs @ np.square(pair_idf))
    column_idf = np.append(idf[:kept], pair_idf[:-1])
    x = sparse.hstack([counts[:, :kept], in_pairs[:, :-1]], format="csr")
    x.data *= column_idf[x.indices] / np.repeat(norms, np.diff(x.indptr))

    meant = sparse.csr_matrix(SENTENCE_WEIGHT * sentences[rows].astype(np.float32))
    x = sparse.hstack([x, meant], format="csr")
    x.sum_duplicates()

    weights, held_out_scores = _learn(SVM(x, dataset.labels[rows], classes), np.isin(rows, held_out), rng)
    weights, sentence_weights = weights[: len(column_idf)] * column_idf[:, None], weights[len(column_idf) :]
    scale = max(float(np.abs(weights).max()) / 127, 1e-9)
    whole = (weights / scale).round().astype(np.int8)
    return (
        pairs,
        {
            "weights": np.pad(whole[:kept], ((0, len(idf) - kept), (0, 0))),
            "idf": idf,
            "pair_weights": np.pad(whole[kept:], ((0, 1), (0, 0))),
            "pair_squares": np.square(pair_idf),
            "sentence_weights": SENTENCE_WEIGHT * sentence_weights,
            "scale": np.array(scale, np.float32),
            "intercepts": np.array(INTERCEPT, np.float32),
        },
        held_out_scores,
    )


def _learn(svm: SVM, hidden: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """The weights, and the hidden rows' scores from halfway, when they join in."""
    passes = max(PASSES, min(FEWEST_STEPS // len(hidden), 5 * PASSES)) // 2
    for _ in range(passes):
        svm.learn(rng.permutation(np.flatnonzero(~hidden)))
    scores = svm.scores(np.flatnonzero(hidden))
    svm.learn(rng.permutation(np.flatnonzero(hidden)))
    for _ in range(passes):
        svm.learn(rng.permutation(len(hidden)))
    return svm.weights, scores


def _sample(labels: Array, held_out: Array, rng: np.random.Generator) -> Array:
    """All utterances, or in a huge corpus about MOST_UTTERANCES of them, taken from the large intents."""
    sizes = np.bincount(labels)
    if len(labels) <= MOST_UTTERANCES:
        return np.arange(len(labels))
    chances = np.sqrt(sizes)[labels] / sizes[labels] * MOST_UTTERANCES / np.sqrt(sizes).sum()
    return np.union1d(np.flatnonzero(rng.random(len(labels)) < chances), held_out)


def _matrix(columns: Array, bounds: Array, width: int) -> sparse.csr_matrix:
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_matrix((ones, columns, bounds), shape=(len(bounds) - 1, width))


def _idf(frequencies: Array, texts: int) -> Array:
    """The last entry is for unknown features, which shrink every score by lengthening the text."""
    frequencies[-1] = 0
    return (np.log((1 + texts) / (1 + frequencies.clip(max=texts))) + 1).astype(np.float32)


def _pairs(words: Array, bounds: Array, spelt: list[str], most: int) -> tuple[list[str], sparse.csr_matrix]:
    """The most used pairs of neighbours, and which of them each text has. The last column is for the rest."""
    names = [*spelt, features.EDGE]
    before, after = np.insert(words, bounds[:-1], len(spelt)), np.insert(words, bounds[1:], len(spelt))
    codes, places, uses = np.unique(
        before.astype(np.int64) * len(names) + after, return_inverse=True, return_counts=True
    )
    kept = np.argsort(-uses, kind="stable")[:most]
    columns = np.full(len(codes), len(kept))
    columns[kept] = np.arange(len(kept))
    pairs = [f"{names[code // len(names)]} {names[code % len(names)]}" for code in codes[kept].tolist()]
    return pairs, _matrix(columns[places], bounds + np.arange(len(bounds)), len(kept) + 1)
