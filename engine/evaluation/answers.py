"""What an evaluation answered, kept so that a later one can set the same test again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from engine.evaluation.cases import Case, Trial

# The cosine from which a new utterance is taken to be modelled on a missed one. Above it, gains
# were overstated on BANKING77's training file; below it, they were only understated further.
ALIKE = 0.4


class Answer(NamedTuple):
    key: str  # of the utterance's text
    intent: str
    guess: str
    fold: int


def key(case: Case) -> str:
    return blake2b(case.text.encode(errors="surrogatepass"), digest_size=8).hexdigest()


def of(trials: Sequence[Trial]) -> list[Answer]:
    return [
        Answer(key(one.case), one.case.intent, one.guess, fold)
        for fold, trial in enumerate(trials)
        for one in trial.outcomes
        if one.case.intent is not None
    ]


def heirs(earlier: Sequence[Answer], now: Sequence[Answer]) -> dict[str, str]:
    """For each intent that is gone, as by a merge, the one that has most of its utterances now."""
    homes, present = {one.key: one.intent for one in now}, {one.intent for one in now}
    gone = [one for one in earlier if one.intent not in present]
    sizes = Counter(one.intent for one in gone)
    moves = Counter((one.intent, homes[one.key]) for one in gone if one.key in homes)
    return {old: new for (old, new), count in moves.items() if 2 * count > sizes[old]}


def folds(cases: Sequence[Case], earlier: Sequence[Answer]) -> tuple[dict[int, int], dict[int, int]]:
    """By place in `cases`: the fold that each had before, and for a new one that of the miss it resembles.

    Authors write new utterances from the misses that they were shown. Trained on those, a model would
    get the misses right without doing any better on what it has never seen.
    """
    fold_of = {answer.key: answer.fold for answer in earlier}
    missed = {answer.key for answer in earlier if answer.guess != answer.intent}
    known: dict[int, int] = {}
    misses, new = defaultdict(list), defaultdict(list)
    for place, case in enumerate(cases if earlier else ()):
        if (own := key(case)) in fold_of:
            known[place] = fold_of[own]
        else:
            new[case.intent].append(place)
        if own in missed:
            misses[case.intent].append(place)
    rivals = [(places, misses[intent]) for intent, places in new.items() if misses[intent]]
    return known, {place: known[miss] for place, miss in _nearest(cases, rivals)} if rivals else {}


def _nearest(
    cases: Sequence[Case], lists: Sequence[tuple[list[int], list[int]]]
) -> Iterator[tuple[int, int]]:
    """Each place of a pair's first list, with the most alike of its second."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics import pairwise_distances_argmin_min

    weigher = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True)
    weigher.fit(case.frame for case in cases)
    for new, old in lists:
        vectors = (weigher.transform(cases[place].frame for place in places) for places in (new, old))
        nearest, distances = pairwise_distances_argmin_min(*vectors, metric="cosine")
        for place, other, distance in zip(new, nearest, distances, strict=True):
            if 1 - distance >= ALIKE:
                yield place, old[other]
