"""Deals utterances into folds: each intent evenly, and each group of near-duplicates whole."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from hashlib import blake2b

from engine.corpus import Corpus
from engine.evaluation import answers, cases, groups
from engine.evaluation.cases import Split

ALWAYS_TRAINED = -1


def deal(
    labels: Sequence[Hashable],
    groups: Sequence[Hashable],
    folds: int,
    seed: int,
    wished: Mapping[Hashable, int] | None = None,
) -> list[int]:
    """Each item's fold. A label that would lie in one fold alone could not be learnt, so it is in none.

    A group's luck comes from its own name, so editing one label leaves the folds of the others as they were.
    A group gets its `wished` fold, unless that would put most of a label there.
    """
    members: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for label, group in zip(labels, groups, strict=True):
        members[group][label] += 1
    wished = wished or {}
    piles = Counter((label, wished[g]) for label, g in zip(labels, groups, strict=True) if g in wished)
    sizes = Counter(labels)
    lopsided = {label for (label, _), count in piles.items() if 2 * count > sizes[label]}
    granted = {g: fold for g, fold in wished.items() if lopsided.isdisjoint(members[g])}
    luck = {g: int.from_bytes(blake2b(ascii((seed, g)).encode(), digest_size=8).digest()) for g in members}
    # The small ones even out the rest.
    order = sorted(members, key=lambda g: (g not in granted, -members[g].total(), luck[g]))
    dealt: dict[Hashable, list[int]] = defaultdict(lambda: [0] * folds)
    fold_of = {}
    for group in order:
        crowding = [sum(n * dealt[label][f] for label, n in members[group].items()) for f in range(folds)]
        emptiest = min((crowding[f], (luck[group] + f) % folds, f) for f in range(folds))[2]
        fold_of[group] = fold = granted.get(group, emptiest)
        for label, count in members[group].items():
            dealt[label][fold] += count
    alone = {label for label, counts in dealt.items() if label is not None and max(counts) == sum(counts)}
    return [fold_of[group] if alone.isdisjoint(members[group]) else ALWAYS_TRAINED for group in groups]


def splits(corpus: Corpus, folds: int, seed: int, earlier: Sequence[answers.Answer] = ()) -> list[Split]:
    """Fewer than `folds` if there is not enough to fill them. A repeated utterance is tested once.

    Those that were tested `earlier` keep their folds.
    """
    found = cases.of(corpus)
    grouped = groups.of(found, corpus.language)
    known, modelled = answers.folds(found, earlier)
    wished: dict[Hashable, int] = {grouped[n]: fold % folds for n, fold in (modelled | known).items()}
    dealt = deal([case.intent for case in found], grouped, folds, seed, wished)
    placed = list(zip(found, grouped, dealt, strict=True))
    found_splits = []
    for fold in sorted(set(dealt) - {ALWAYS_TRAINED}):
        held_out = {case: group for case, group, own in placed if own == fold}
        rest = cases.as_corpus(corpus, (case for case, _, own in placed if own != fold))
        found_splits.append(Split(rest, list(held_out), list(held_out.values())))
    return found_splits
