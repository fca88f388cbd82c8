"""Trains the BiLSTM and exports it."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from engine.inference.runtime import Array
from engine.training import loop
from engine.training.export import export
from engine.training.parser.dataset import Dataset
from engine.training.parser.hints import Hints
from engine.training.parser.lexicon import Lexicon
from engine.training.parser.network import Batch, Network
from engine.training.parser.sampling import PADDING, Sampler, Samples, join
from engine.training.run import Report, Run

LEARNING_RATE = 0.012
EPOCHS, FEWEST_STEPS, FEWEST_ROUNDS = 4, 500, 8
NOISE = 0.03  # meaningless texts for each utterance
SMALL_CORPUS = 3000  # utterances
LONG_UTTERANCE = 24  # tokens
LARGEST_ROUND = 16_384  # samples, so that memory does not grow with the corpus

_Draft = tuple[Samples, Array, np.random.Generator | None]  # what `_batch` needs


@dataclass(frozen=True)
class Fitted:
    arrays: dict[str, Array]
    losses: list[float]
    held_out_scores: Array  # from before the network saw those utterances


def fit(
    dataset: Dataset, lexicon: Lexicon, hints: Hints, held_out: Array, run: Run, report: Report
) -> Fitted:
    options, device = run.options, loop.start(run.options)
    network = Network(
        features=len(lexicon.features),
        embedding=options.embedding_size,
        hints=hints.width,
        hidden=options.hidden_size,
        slots_of_intents=dataset.slots_of_intents,
        slots=len(dataset.slots),
    )
    # A buffer, so that checkpoints keep it.
    network.register_buffer("held_out_scores", torch.zeros(len(held_out), len(dataset.intents) + 1))
    held_out_scores = network.to(device).get_buffer("held_out_scores")
    sampler = Sampler(dataset, lexicon)

    small = len(dataset.labels) < SMALL_CORPUS
    batch_size = options.batch_size or _batch_size(dataset, usual=32 if small else 64)
    pool = _balanced(dataset.labels)
    total = len(pool) * (options.epochs or EPOCHS)
    if not options.epochs:
        total = max(total, FEWEST_STEPS * batch_size)
    rounds = max(FEWEST_ROUNDS, math.ceil(total / LARGEST_ROUND))
    size = math.ceil(total / rounds)
    # Held-out utterances join in once they are scored: early where they are a large share of the corpus.
    joining = rounds // 2 if small else rounds - math.ceil(rounds / 8)
    rest = pool[~np.isin(pool, held_out)]

    def plan(number: int, rng: np.random.Generator) -> list[_Draft]:
        if number == joining:
            score_held_out()
        drawn = _slice_of_epochs(
            rest if number < joining or not small else pool, number * size, size, options.seed
        )
        if number >= joining and not small:
            drawn = np.append(drawn, held_out)
        samples = join(sampler.varied(drawn, rng), sampler.noise(math.ceil(size * NOISE), rng))
        batches = loop.batches_by_length(np.diff(samples.tokens.bounds), batch_size, rng)
        return [(samples, rows, rng) for rows in batches]

    def load(draft: _Draft) -> Batch:
        return _batch(dataset, lexicon, hints, *draft, device=device)

    @torch.no_grad()
    def score_held_out() -> None:
        network.eval()
        samples = sampler.plain(held_out)
        lengths = np.diff(samples.tokens.bounds)
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            held_out_scores[rows] = network.encoder(network.embed(load((samples, rows, None))))[1]

    losses = loop.fit(network, run, report, rounds=rounds, rate=LEARNING_RATE, plan=plan, load=load)
    return Fitted(_export(network.cpu(), run.folder), losses, held_out_scores.cpu().numpy())


def _batch_size(dataset: Dataset, *, usual: int) -> int:
    """Fewer where utterances are long, so that a step costs about the same."""
    length = np.diff(dataset.utterances.bounds).mean()
    return int(np.clip(usual * LONG_UTTERANCE / length, 4, usual))


def _balanced(labels: Array) -> Array:
    """Every utterance's number, those of small intents several times."""
    sizes = np.bincount(labels)
    typical = sizes[labels].mean()
    return np.repeat(np.arange(len(labels)), np.sqrt(typical / sizes[labels]).round().clip(1).astype(int))


def _slice_of_epochs(pool: Array, start: int, size: int, seed: int) -> Array:
    """Part of the endless sequence of shuffled passes over the pool."""
    first, last = start // len(pool), (start + size - 1) // len(pool)
    passes = [np.random.default_rng([seed, epoch, 1]).permutation(pool) for epoch in range(first, last + 1)]
    return np.concatenate(passes)[start % len(pool) :][:size]


def _batch(
    dataset: Dataset,
    lexicon: Lexicon,
    hints: Hints,
    samples: Samples,
    rows: Array,
    rng: np.random.Generator | None,
    *,
    device: torch.device,
) -> Batch:
    """Each distinct word is embedded once. With `rng`, some features are dropped, rare words' most often."""
    tokens, tags, origins = samples.padded(rows)
    words, places = np.unique(tokens >> 1, return_inverse=True)
    padding = words == PADDING >> 1
    positions, lengths = lexicon.of_words.take(words.clip(0))
    offsets = lengths.cumsum() - lengths
    features = lexicon.of_words.items[positions]
    weights = lexicon.embedding_weights[positions] * (features < len(lexicon.features))
    weights[np.repeat(padding, lengths)] = 0
    if rng is not None:
        dropped = np.full(len(weights), 0.15)
        dropped[offsets] += 0.5 / (1 + lexicon.counts[words])
        dropped[offsets + 1] = 0
        weights *= rng.random(len(weights)) >= dropped
    distinct, bags = np.unique(features, return_inverse=True)
    capitals = (tokens & 1)[:, :, None].astype(np.float32)
    arrays = (
        distinct,
        bags,
        offsets,
        weights,
        places,
        capitals,
        hints.of(origins, dataset.tokens.items[origins] >> 1 == tokens >> 1),
        tags,
        samples.labels[rows],
    )
    return Batch(*(torch.from_numpy(array).to(device) for array in arrays))


def _export(network: Network, folder: Path) -> dict[str, Array]:
    lstm = network.encoder.lstm
    export(network.encoder, folder / "encoder.onnx", lambda b, t: (torch.randn(b, t, lstm.input_size),))
    embeddings = network.table.weight.numpy()
    embeddings[-1] = 0
    arrays = {"embeddings": embeddings, "capital": network.capital.detach().numpy()}
    if network.tagger is not None:
        export(
            network.tagger,
            folder / "tagger.onnx",
            lambda b, t: (torch.randn(b, t, 2 * lstm.hidden_size), torch.zeros(b, dtype=torch.int64)),
        )
        arrays["transitions"] = network.tagger.transitions.detach().numpy()
    return arrays
