"""A confusion matrix that stays readable: a few intents at a time, those that are mixed up side by side."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from intents.models import Evaluation
from intents.selectors import evaluations

SIDE = 16  # intents of one sheet of the matrix
SHADES = 4


class Named(NamedTuple):
    pk: int
    name: str


class Pair(NamedTuple):
    one: Named
    other: Named
    forth: int  # how often `one` was taken for `other`
    back: int


class Cell(NamedTuple):
    column: Named
    times: int
    shade: int  # from 1 to SHADES; 0 on the diagonal and where it is empty


class MatrixRow(NamedTuple):
    intent: Named
    cells: list[Cell]
    elsewhere: int  # how often it was taken for an intent of another sheet


class Confusions:
    """Among the intents that still exist."""

    def __init__(self, evaluation: Evaluation) -> None:
        scored = list(evaluations.scores(evaluation).values_list("intent", "name", "tested"))
        self._named = {pk: Named(pk, name) for pk, name, _ in scored}
        self._right = Counter({pk: tested for pk, _, tested in scored})
        self._counts: Counter[tuple[int, int]] = Counter()
        self._wrong: Counter[int] = Counter()
        self._ties: dict[int, Counter[int]] = defaultdict(Counter)  # mix-ups in either direction
        for (own, other), count in evaluations.confusions(evaluation).items():
            self._right[own] -= count
            if own in self._named and other in self._named:
                self._counts[own, other] = count
                self._wrong[own] += count
                self._ties[own][other] += count
                self._ties[other][own] += count

    def pairs(self, of: int | None = None) -> list[Pair]:
        """The commonest first. With `of`, those of that intent, which is always `one`."""
        counts = self._counts
        found = [
            Pair(self._named[one], self._named[other], counts[one, other], counts[other, one])
            for one, ties in self._ties.items()
            for other in ties
            if (one == of if of else (counts[one, other], other) > (counts[other, one], one))
        ]
        return sorted(found, key=lambda pair: -pair.forth - pair.back)

    def order(self) -> list[Named]:
        """Every intent that is mixed up at all."""
        return [self._named[pk] for pk in _clustered(self._ties)]

    def matrix(self, intents: Sequence[Named]) -> list[MatrixRow]:
        worst = max(self._counts.values(), default=1)

        def row(own: Named) -> MatrixRow:
            wrong = [self._counts[own.pk, other.pk] for other in intents]
            cells = [
                Cell(other, self._right[own.pk] if other == own else n, math.ceil(SHADES * n / worst))
                for other, n in zip(intents, wrong, strict=True)
            ]
            return MatrixRow(own, cells, self._wrong[own.pk] - sum(wrong))

        return list(map(row, intents))


def _clustered(ties: Mapping[int, Counter[int]]) -> list[int]:
    """Each sheet starts from the worst intent left, and grows by the one that it is most mixed up with."""
    worst_first = sorted(ties, key=lambda pk: -ties[pk].total())
    unplaced = iter(worst_first)
    placed: dict[int, None] = {}
    pull: Counter[int] = Counter()
    while len(placed) < len(ties):
        if len(placed) % SIDE == 0:
            pull.clear()
        chosen = max(pull, key=pull.__getitem__) if pull else next(pk for pk in unplaced if pk not in placed)
        placed[chosen] = None
        del pull[chosen]
        pull.update({other: count for other, count in ties[chosen].items() if other not in placed})
    return list(placed)
