"""Deals utterances into folds: each intent evenly, and each group of near-duplicates whole."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from hashlib import blake2b

from engine.corpus import Corpus
from engine.evaluation import cases, groups
from engine.evaluation.cases import Split

ALWAYS_TRAINED = -1


def deal(labels: Sequence[Hashable], groups: Sequence[Hashable], folds: int, seed: int) -> list[int]:
    """Each item's fold. A label that would lie in one fold alone could not be learnt, so it is in none.

    A group's luck comes from its own name, so editing one label leaves the folds of the others as they were.
    """
    members: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for label, group in zip(labels, groups, strict=True):
        members[group][label] += 1
    luck = {g: int.from_bytes(blake2b(ascii((seed, g)).encode(), digest_size=8).digest()) for g in members}
    order = sorted(members, key=lambda g: (-members[g].total(), luck[g]))  # the small ones even out the rest
    dealt: dict[Hashable, list[int]] = defaultdict(lambda: [0] * folds)
    fold_of = {}
    for group in order:
        crowding = [sum(n * dealt[label][f] for label, n in members[group].items()) for f in range(folds)]
        fold_of[group] = fold = min((crowding[f], (luck[group] + f) % folds, f) for f in range(folds))[2]
        for label, count in members[group].items():
            dealt[label][fold] += count
    alone = {label for label, counts in dealt.items() if label is not None and max(counts) == sum(counts)}
    return [fold_of[group] if alone.isdisjoint(members[group]) else ALWAYS_TRAINED for group in groups]


def splits(corpus: Corpus, folds: int, seed: int) -> list[Split]:
    """Fewer than `folds` if there is not enough to fill them. A repeated utterance is tested once."""
    found = cases.of(corpus)
    dealt = deal([case.intent for case in found], groups.of(found, corpus.language), folds, seed)
    placed = list(zip(found, dealt, strict=True))
    return [
        Split(
            cases.as_corpus(corpus, (case for case, own in placed if own != fold)),
            list(dict.fromkeys(case for case, own in placed if own == fold)),
        )
        for fold in sorted(set(dealt) - {ALWAYS_TRAINED})
    ]
