"""Turns outcomes into scores, in percent. A score that would rest on too few utterances is None."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import stdev

import numpy as np

from engine.corpus import Pairs
from engine.evaluation.cases import Outcome, Trial
from engine.results import Json

FEWEST_IN_ALL = 20
FEWEST_OF_ONE = 5  # utterances of an intent, or values of a slot


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2) if whole else 0.0


def in_scope(trials: Iterable[Trial]) -> list[Outcome]:
    return [one for trial in trials for one in trial.outcomes if one.case.intent is not None]


def accuracy(trials: Sequence[Trial]) -> Json:
    """How often the best guess is right, and the standard deviation of that over the splits."""
    splits = [[one.right for one in found] for trial in trials if (found := in_scope([trial]))]
    each = [percent(sum(flags), len(flags)) for flags in splits]
    return {
        "intent": percent(sum(map(sum, splits)), sum(map(len, splits))),
        "spread": round(stdev(each), 2) if len(each) > 1 else None,
    }


def per_intent(outcomes: Sequence[Outcome], names: Iterable[str], fewest: int) -> Json:
    wanted = Counter(one.case.intent for one in outcomes)
    guessed = Counter(one.guess for one in outcomes)
    right = Counter(one.guess for one in outcomes if one.right)
    return {name: _measures(right[name], guessed[name], wanted[name], fewest) for name in names}


def slots(outcomes: Sequence[Outcome], fewest: int) -> Json:
    """A value is right if its slot and its text are, whatever the intent was taken for."""
    wanted: Counter[str] = Counter()
    guessed: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for one in outcomes:
        tagged, found = _bag(one.case.utterance.values), _bag(one.slots)
        for counts, bag in ((wanted, tagged), (guessed, found), (right, tagged & found)):
            counts.update(slot for slot, _ in bag.elements())
    return {
        "slot_f1": _measures(right.total(), guessed.total(), wanted.total(), fewest)["f1"],
        "per_slot": {
            name: _measures(right[name], guessed[name], wanted[name], fewest) for name in wanted | guessed
        },
    }


def confusions(outcomes: Sequence[Outcome]) -> list[Json]:
    """The commonest first."""
    counts = Counter((one.case.intent, one.guess) for one in outcomes if not one.right)
    return [{"intent": own, "taken_for": other, "count": n} for (own, other), n in counts.most_common()]


def confidences(outcomes: Sequence[Outcome]) -> Json:
    """For each kind of outcome, how many reach a threshold of 0%, 1%, and so on to 100%; and their total."""
    kinds: dict[str, list[float]] = {"right": [], "wrong": [], "out_of_scope": []}
    for one in outcomes:
        kind = "out_of_scope" if one.case.intent is None else "right" if one.right else "wrong"
        kinds[kind].append(one.confidence)
    thresholds = (np.arange(101) / 100).clip(1e-9)  # no threshold accepts a confidence of nothing
    return {
        kind: {
            "total": len(found),
            "accepted": (len(found) - np.sort(found).searchsorted(thresholds)).tolist(),
        }
        for kind, found in kinds.items()
    }


def _bag(values: Pairs) -> Counter[tuple[str, str]]:
    return Counter((slot, value.casefold()) for slot, value in values)


def _measures(right: int, guessed: int, wanted: int, fewest: int) -> Json:
    measures = {
        "precision": percent(right, guessed),
        "recall": percent(right, wanted),
        "f1": percent(2 * right, guessed + wanted),
    }
    return {**(measures if wanted >= fewest else dict.fromkeys(measures)), "tested": wanted}
