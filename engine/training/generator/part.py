"""Trains the SC-LSTM and writes it as one part of a bundle."""

import math
from collections.abc import Sequence

import numpy as np
import torch

from engine.corpus import Intent
from engine.inference import frames, runtime, wordings
from engine.inference.frames import Frame, Vectoriser
from engine.inference.runtime import Array
from engine.results import Json
from engine.training import loop
from engine.training.export import export
from engine.training.generator import topics
from engine.training.generator.network import IGNORED, SCLSTM, Batch, Step
from engine.training.run import Report, Run

LEARNING_RATE = 0.03
EPOCHS, FEWEST_STEPS, ROUNDS = 6, 160, 8


class _Lessons:
    """The distinct wordings as numbers."""

    def __init__(self, intents: Sequence[Intent]) -> None:
        found = [(intent, wording) for intent in intents for wording in wordings.of_intent(intent)]
        self.replies = [wording.reply for _, wording in found]
        self.vocabulary = {wordings.END: 0, wordings.FULL_STOP: 1}
        self.sequences = [
            [0, *(self.vocabulary.setdefault(token, len(self.vocabulary)) for token in wording.tokens), 0]
            for _, wording in found
        ]
        self.bits = [
            frames.bits(
                Frame(w.slots, frames.folded(w.reply.conditions), frames.is_failure(w.reply.outcome)), intent
            )
            for intent, w in found
        ]
        self.previous = sorted({reply.previous_intent for reply in self.replies if reply.previous_intent})
        words, self.topics = topics.embed([reply.text for reply in self.replies])
        self.described = {
            "vocabulary": list(self.vocabulary),
            "bits": sorted({bit for own in self.bits for bit in own}),
            "previous": self.previous,
            "words": words,
        }
        self.vectoriser = Vectoriser(self.described["bits"], self.previous, words, self.topics)
        self.words = [self.vectoriser.word_numbers(reply.text) for reply in self.replies]

    def batch(self, rows: Array, rng: np.random.Generator, device: torch.device) -> Batch:
        lengths = np.array([len(self.sequences[row]) - 1 for row in rows])
        grid = np.full((lengths.max() + 1, len(rows)), IGNORED)
        for column, row in enumerate(rows):
            grid[: lengths[column] + 1, column] = self.sequences[row]
        acts = np.array([self.vectoriser.act(self.bits[row]) for row in rows])
        contexts = np.array([self._history(row, rng) for row in rows])
        arrays = (grid[:-1].clip(0), grid[1:], lengths - 1, acts, contexts)
        return Batch(*(torch.from_numpy(array).to(device) for array in arrays))

    def _history(self, row: int, rng: np.random.Generator) -> Array:
        """A made-up context. It may be empty, or about something else, or share words with the wording.

        So the network learns to echo what was just said, and that a change of topic means nothing.
        """
        empty, echoes, strays, other = rng.random(4)
        heard: list[int] = []
        if empty > 0.35:
            if echoes < 0.9:
                heard += [word for word in self.words[row] if rng.random() < 0.5]
            if strays < 0.5:
                heard += self.words[int(other * len(self.words))]
        return self.vectoriser.context_of(self.replies[row].previous_intent, heard)


def train(intents: Sequence[Intent], run: Run, report: Report) -> Json:
    """Answers with the part's losses and scores. Some intent must have a wording to learn."""
    options, device = run.options, loop.start(run.options)
    lessons = _Lessons(intents)
    network = SCLSTM(
        vocabulary=len(lessons.vocabulary),
        embedding=options.embedding_size,
        hidden=options.hidden_size,
        acts=len(lessons.described["bits"]),
        context=len(lessons.previous) + lessons.topics.shape[1],
    ).to(device)

    count = len(lessons.sequences)
    batch_size = options.batch_size or min(48, max(8, count // 2))
    total = count * (options.epochs or EPOCHS)
    if not options.epochs:
        total = max(total, FEWEST_STEPS * batch_size)
    shares = np.sqrt([reply.count for reply in lessons.replies])
    lengths = np.array([len(sequence) for sequence in lessons.sequences])

    def plan(number: int, rng: np.random.Generator) -> list[tuple[Array, np.random.Generator]]:
        # Evenly spaced draws give each wording its share, without the noise of independent ones.
        size = math.ceil(total / ROUNDS)
        drawn = np.searchsorted(shares.cumsum(), (np.arange(size) + rng.random()) * shares.sum() / size)
        return [(drawn[rows], rng) for rows in loop.batches_by_length(lengths[drawn], batch_size, rng)]

    losses = loop.fit(
        network,
        run,
        report,
        rounds=ROUNDS,
        rate=LEARNING_RATE,
        plan=plan,
        load=lambda draft: lessons.batch(*draft, device),
    )
    width = sum(network.sizes)
    export(
        Step(network),
        run.folder / "step.onnx",
        lambda batch, _: (torch.zeros(batch, dtype=torch.int64), torch.rand(batch, width)),
    )
    described = lessons.described | {"hidden": options.hidden_size}
    runtime.save(run.folder, described=described, arrays={"topics": lessons.topics})
    return {"losses": losses, "scores": {"wordings": count}}
