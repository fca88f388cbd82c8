"""A corpus's utterances, held so that each question about a typed text costs little at any size."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, process

from engine.corpus import Slot, Span, Utterance
from engine.text import tokens
from engine.writing.bayes import Bayes
from engine.writing.finder import Finder
from engine.writing.known_values import KnownValues

_COMPARED = 2_000  # of an intent's newest utterances, to find the closest


class Entry(NamedTuple):
    intent: Hashable
    text: str
    spans: tuple[Span, ...] = ()
    test_only: bool = False


class Clash(NamedTuple):
    entry: Entry
    same: bool  # otherwise it is only the closest in the intent that the text seems to belong to


class Memory:
    def __init__(self) -> None:
        self.values = KnownValues()
        self.finders: dict[Hashable, Finder] = defaultdict(Finder)  # by intent
        self._bayes = Bayes()
        self._entries: dict[int, Entry] = {}
        self._by_gist: dict[str, list[int]] = {}
        self._gists: dict[Hashable, dict[int, str]] = defaultdict(dict)  # by intent

    def put(self, number: int, entry: Entry) -> None:
        """Adds the utterance, in place of any with that number."""
        self.drop(number)
        gist = tokens.identity(entry.text)
        self._entries[number] = entry
        self._gists[entry.intent][number] = gist
        self._by_gist.setdefault(gist, []).append(number)
        self._count(entry, gist, 1)
        slots = (span.slot for span in entry.spans)
        self.finders[entry.intent].put(number, entry.text, slots, test_only=entry.test_only)

    def drop(self, number: int) -> None:
        if entry := self._entries.pop(number, None):
            gist = self._gists[entry.intent].pop(number)
            self._by_gist[gist].remove(number)
            if not self._by_gist[gist]:
                del self._by_gist[gist]
            self._count(entry, gist, -1)
            self.finders[entry.intent].drop(number)

    def clash(self, text: str, intent: Hashable, *, replacing: int | None = None) -> Clash | None:
        """An utterance that reads the same, preferably elsewhere, or else a close one in a rival intent."""
        gist = tokens.identity(text)
        twins = [self._entries[number] for number in self._by_gist.get(gist, ()) if number != replacing]
        if twins:
            return Clash(min(twins, key=lambda twin: twin.intent == intent), same=True)
        rival = self._bayes.rival(_words(gist), intent)
        if not rival:
            return None
        holding = (
            (n, other) for n, other in reversed(self._gists[rival.intent].items()) if rival.word in other
        )
        closest = process.extractOne(gist, dict(islice(holding, _COMPARED)), scorer=fuzz.ratio)
        return Clash(self._entries[closest[2]], same=False) if closest else None

    def suggest(
        self,
        typed: Utterance,
        intent: Hashable,
        slots: Collection[Slot],
        lists: Mapping[str, Collection[str]],
    ) -> list[Span]:
        return self.values.suggest(typed, intent, slots, lists, lambda word: self._bayes.uses(word, intent))

    def _count(self, entry: Entry, gist: str, step: int) -> None:
        if not entry.test_only:
            self._bayes.count(entry.intent, _words(gist), step)
            self.values.count(entry.intent, entry.text, entry.spans, step)


def _words(gist: str) -> set[str]:
    return set(gist.split() if gist.isascii() else tokens.split(gist))
