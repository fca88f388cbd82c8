"""The words that set each intent apart, and the pairs of words that belong together in it."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log2, sqrt

from engine.evaluation import cases
from engine.evaluation.cases import Case
from engine.evaluation.scores import FEWEST_OF_ONE, percent
from engine.results import Json

SHOWN = 8
SIGNIFICANT = 6.63  # chi-square, for one chance in a hundred
SIGNIFICANT_T = 1.28  # for one in ten, since the counts of one intent are small
LEANING = 0.4  # of an intent's utterances
# Words that people add to any request.
COURTESIES = frozenset(
    {"please", "pls", "plz", "kindly", "just", "favor", "porfa", "plait", "svp", "stp", "bitte", "कृपया", "请"}
)


def chi_square(both: int, first: int, second: int, total: int) -> float:
    """Of two events that happen `first` and `second` times in `total`, and `both` times together."""
    spread = first * second * (total - first) * (total - second)
    return total * (both * total - first * second) ** 2 / spread if spread else 0.0


def association(both: int, first: int, second: int, total: int) -> Json:
    expected = first * second / total
    return {
        "count": both,
        "pmi": round(log2(both / expected), 2),
        "t": round((both - expected) / sqrt(both), 2),
        "chi_square": round(chi_square(both, first, second, total), 2),
    }


def of(found: Sequence[Case]) -> Json:
    """For each intent with enough utterances: `telling` words, `collocations`, and what it `leans_on`."""
    said = defaultdict(list)
    for case in found:
        if case.intent is not None:
            said[case.intent].append(cases.words(case.text))
    having = {
        intent: Counter(w for words in own for w in dict.fromkeys(words)) for intent, own in said.items()
    }
    everywhere: Counter[str] = Counter()
    for counts in having.values():
        everywhere.update(counts)
    total = sum(map(len, said.values()))

    def telling(intent: str) -> Iterator[Json]:
        size = len(said[intent])
        for word, count in having[intent].items():
            if count > 1 and count * total > size * everywhere[word]:
                yield {
                    "word": word,
                    "share": percent(count, size),
                    "elsewhere": percent(everywhere[word] - count, total - size),
                    **association(count, size, everywhere[word], total),
                }

    def described(intent: str) -> Json:
        words = sorted(
            (one for one in telling(intent) if one["chi_square"] >= SIGNIFICANT),
            key=lambda one: -one["chi_square"],
        )
        return {
            "telling": words[:SHOWN],
            "collocations": _collocations(said[intent], {one["word"] for one in words}),
            "leans_on": [one for one in words if _leans(one)],
        }

    return {intent: described(intent) for intent, own in said.items() if len(own) >= FEWEST_OF_ONE}


def _leans(word: Json) -> bool:
    return word["word"] in COURTESIES and word["share"] >= max(100 * LEANING, 3 * word["elsewhere"])


def _collocations(said: Sequence[Sequence[str]], telling: set[str]) -> list[Json]:
    """Neighbours, one of them telling, that meet more often than their own frequencies explain."""
    pairs = Counter(pair for words in said for pair in pairwise(words))
    firsts = Counter(first for first, _ in pairs.elements())
    seconds = Counter(second for _, second in pairs.elements())
    total = pairs.total()
    found = [
        {"words": f"{first} {second}", **association(count, firsts[first], seconds[second], total)}
        for (first, second), count in pairs.items()
        if count > 1 and (first in telling or second in telling)
    ]
    return heapq.nlargest(
        SHOWN, (one for one in found if one["t"] >= SIGNIFICANT_T), key=lambda one: one["t"]
    )
