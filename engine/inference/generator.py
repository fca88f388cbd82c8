"""Decodes replies from the SC-LSTM: by beam search, greedily (a beam of one), or by sampling."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.inference import runtime, wordings
from engine.inference.context import Context
from engine.inference.frames import Vectoriser
from engine.inference.grammar import Grammar, Position
from engine.inference.runtime import Array, Graph
from engine.inference.wordings import END

BEAM = 5
_MARGIN = 4.0  # a hypothesis this far behind the best, in log probability, is not followed


class _Hypothesis(NamedTuple):
    score: float
    tokens: tuple[str, ...]
    position: Position


class Generator:
    def __init__(self, folder: Path) -> None:
        described, arrays = runtime.load(folder)
        self.vocabulary = {token: number for number, token in enumerate(described["vocabulary"])}
        self._vectoriser = Vectoriser(
            described["bits"], described["previous"], described["words"], arrays["topics"]
        )
        self._memory = np.zeros(2 * described["hidden"], np.float32)
        self._step = Graph(folder / "step.onnx")

    def first_state(self, bits: list[str], context: Context) -> Array:
        """(1, S): h, c and what is left to say; then the whole act and the context, which never change."""
        act = self._vectoriser.act(bits)
        return np.concatenate([self._memory, act, act, self._vectoriser.context(context)])[None]

    def search(
        self, state: Array, grammar: Grammar, slots: frozenset[str], beam: int
    ) -> list[tuple[str, ...]]:
        """Whole replies, the likeliest per token first."""
        alive, last = [_Hypothesis(0.0, (), grammar.start(slots))], [0]
        finished: list[tuple[float, tuple[str, ...]]] = []
        while alive and len(finished) < beam and len(alive[0].tokens) <= 2 * wordings.LONGEST:
            if not finished and all(grammar.ending(position) for _, _, position in alive):
                # The network has made its last choice, and the rest of each reply follows from that.
                return [said + grammar.ending(position)[:-1] for _, said, position in alive]
            scores, state = self._step(np.array(last), state)
            candidates: list[tuple[float, str, int]] = []
            for row, (score, _, position) in enumerate(alive):
                choices, numbers = grammar.choices(position)
                totals = [score + value for value in scores[row].take(numbers).tolist()]
                candidates += zip(totals, choices, [row] * len(choices), strict=True)
            candidates.sort(reverse=True)
            parents, rows, alive, last = alive, [], [], []
            for score, token, row in candidates[:beam]:
                said = parents[row].tokens
                if score < candidates[0][0] - _MARGIN:
                    break
                if token == END:
                    finished.append((score / (len(said) + 1), said))
                else:
                    alive.append(
                        _Hypothesis(score, (*said, token), grammar.advance(parents[row].position, token))
                    )
                    rows.append(row)
                    last.append(self.vocabulary[token])
            state = state.take(rows, axis=0)
        return [said for _, said in sorted(finished, reverse=True)]

    def sample(
        self, first: Array, grammar: Grammar, slots: frozenset[str], temperature: float, seed: int, tries: int
    ) -> Iterator[tuple[str, ...]]:
        """A whole reply for each try that reaches the end of one."""
        rng = np.random.default_rng(seed)
        for _ in range(tries):
            state, position, token = first, grammar.start(slots), END
            said: list[str] = []
            while len(said) <= 2 * wordings.LONGEST and (found := grammar.choices(position))[0]:
                if ending := grammar.ending(position):
                    yield (*said, *ending[:-1])
                    break
                scores, state = self._step(np.array([self.vocabulary[token]]), state)
                own, choice = scores[0].take(found[1]), 0
                if len(own) > 1:
                    # The Gumbel-max trick. No temperature revives what the network all but rules out.
                    noisy = own / temperature + rng.gumbel(size=len(own))
                    choice = int(np.where(own > own.max() - _MARGIN, noisy, -np.inf).argmax())
                if (token := found[0][choice]) == END:
                    yield tuple(said)
                    break
                said.append(token)
                position = grammar.advance(position, token)
