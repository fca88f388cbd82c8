"""Finds the utterances that are too alike for one to be a fair test of another."""

from collections.abc import Hashable, Iterator, Sequence

from scipy import sparse
from scipy.sparse.csgraph import connected_components

from engine.checks.likeness import plain_wordings
from engine.corpus import Corpus, Utterance
from engine.evaluation.cases import Case
from engine.text import tokens

_ONE_WORD_MORE = range(4, 61)  # words; in a shorter text, any one more is a real difference


def of(cases: Sequence[Case], language: str) -> list[str]:
    """Each case's group, named by the least of its texts.

    A group is the expansions of one pattern, and wordings that differ only in slot values, word order,
    fillers, typing slips or one added word.
    """
    frames = [case.frame for case in cases]
    wordings = plain_wordings(Corpus("", language=language, out_of_scope=tuple(map(Utterance, frames))))
    bags = {one.utterance.text: tuple(sorted(one.words)) for one in wordings}
    first: dict[Hashable, int] = {}

    def keys(number: int) -> Iterator[Hashable]:
        case = cases[number]
        yield tokens.identity(case.text)
        if bag := bags.get(frames[number]):
            yield bag
        if case.utterance.pattern:
            yield frozenset([case.utterance.pattern])  # a type that no other key has

    links = [(number, first.setdefault(key, number)) for number in range(len(cases)) for key in keys(number)]
    for bag in set(bags.values()):
        for place in range(len(bag)) if len(bag) in _ONE_WORD_MORE else ():
            shorter = first.get(bag[:place] + bag[place + 1 :])
            # Across intents, the added word is what tells them apart.
            if shorter is not None and cases[shorter].intent == cases[first[bag]].intent:
                links.append((first[bag], shorter))
    graph = sparse.coo_matrix(([1.0] * len(links), tuple(zip(*links, strict=True))), (len(cases),) * 2)
    components = connected_components(graph, directed=False)[1].tolist()
    names = dict(sorted(zip(components, (case.text for case in cases), strict=True), reverse=True))
    return [names[component] for component in components]
