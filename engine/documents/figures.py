"""Figures that a document has stopped saying, and the wordings that still say them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz import process

from engine.documents import revising
from engine.documents.extracted import PAGE_MARK

_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_PADDING = re.compile(r"[.,](?=\d{3}(?!\d))|[.,:]00?$")  # 1,000 is 1000, and 9.00 is 9
_MARKUP = re.compile(r"^\s*(?:#+|[-*+>]|\d{1,3}[.)])\s+|[\\*`]")
_LONGEST_CHARACTERS = 1_000  # of a sentence; each of its figures keeps a copy
_CANDIDATES = 50  # of the sentences that took an old one's place


class Retired(NamedTuple):
    figure: str
    was: str  # the sentence that said it
    now: str  # the one in its place; empty if there is none


def retired(old: str, new: str, earlier: Iterable[Retired] = ()) -> Iterator[Retired]:
    """Those of this change, then the `earlier` ones, with what now stands in their place."""
    before, after = _statements(old), _statements(new)
    still_said, successors = set(after), {}
    for edit in revising.edits(before, after):
        for place, was in enumerate(before[edit.start : edit.end]):
            if was not in still_said and (figures := _figures(was)):
                nearby = edit.parts[max(0, place - _CANDIDATES // 2) :][:_CANDIDATES]
                closest = process.extractOne(was, nearby, score_cutoff=50)
                now = successors[was] = closest[0] if closest else ""
                left = _figures(now)
                yield from (Retired(figures[key], was, now) for key in figures if key not in left)
    for entry in earlier:
        yield entry._replace(now=successors.get(entry.now, entry.now))


def quoting(
    wordings: Sequence[str], gone: Iterable[Retired], *, text: str, language: str
) -> Iterator[tuple[int, Retired]]:
    """The place of each wording that says a retired figure, and that figure.

    It must share a word or a sign with the old sentence, and not fit a sentence of `text` better.
    """
    said = {key for wording in wordings for key in _figures(wording)}
    if not (gone := [entry for entry in gone if _key(entry.figure) in said]):
        return
    from engine.retrieval.terms import Analyser

    analyser = Analyser(language)

    @cache
    def topic(sentence: str) -> set[str]:
        signs = {sign for sign in sentence if sign == "%" or unicodedata.category(sign) == "Sc"}
        return {*analyser.stems(_NUMBER.sub(" ", sentence)), *signs}

    statements = set(_statements(text))
    by_figure, current = defaultdict(list), defaultdict(list)
    for entry in gone:
        key = _key(entry.figure)
        if entry.was not in statements and key not in _figures(entry.now):  # else it has come back
            by_figure[key].append(entry)
    for sentence in statements:
        for key in _figures(sentence).keys() & by_figure.keys():
            current[key].append(sentence)
    for place, wording in enumerate(wordings):
        for key in filter(by_figure.__contains__, _figures(wording)):
            words = topic(wording)
            shared, best = max((len(words & topic(entry.was)), entry) for entry in by_figure[key])
            if shared and all(len(words & topic(sentence)) <= shared for sentence in current[key]):
                yield place, best
                break


def _statements(text: str) -> list[str]:
    return [
        _MARKUP.sub("", sentence).strip()[:_LONGEST_CHARACTERS]
        for sentence in revising.sentences(PAGE_MARK.sub("", text))
    ]


def _figures(text: str) -> dict[str, str]:
    return {_key(number): number for number in _NUMBER.findall(text)}


def _key(number: str) -> str:
    return _PADDING.sub("", number)
