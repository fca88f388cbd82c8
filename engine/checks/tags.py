"""Whether a value that is tagged in one utterance is tagged in the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.checks.finding import Flaw, check, quote
from engine.corpus import Corpus, Intent, Utterance
from engine.text import tokens

_LONGEST_VALUE = 6  # tokens
_DISTINCTIVE_LETTERS = 3  # a shorter value, or a number, counts only between neighbours that its slot has had
_WELL_KNOWN = 10  # times tagged; from here on, a value counts only beside one such neighbour


class _Mention(NamedTuple):
    value: tuple[str, ...]
    start: int
    end: int
    before: str
    after: str


class _Tokens:
    def __init__(self, utterance: Utterance) -> None:
        self.utterance = utterance
        self.offsets = tokens.offsets(utterance.text)
        self.words = tuple([tokens.fold(utterance.text[start:end]) for start, end in self.offsets])

    def mention(self, first: int, stop: int) -> _Mention:
        before, after = "".join(self.words[max(first - 1, 0) : first]), "".join(self.words[stop : stop + 1])
        return _Mention(
            self.words[first:stop], self.offsets[first][0], self.offsets[stop - 1][1], before, after
        )

    def tagged(self) -> Iterator[tuple[str, _Mention]]:
        for span in self.utterance.spans:
            own = [n for n, (start, end) in enumerate(self.offsets) if start < span.end and end > span.start]
            if 0 < len(own) <= _LONGEST_VALUE:
                yield span.slot, self.mention(own[0], own[-1] + 1)

    def untagged(self, values: dict[tuple[str, ...], Counter[str]], openers: set[str]) -> Iterator[_Mention]:
        """The longest value wins, so "York" is not found in "New York"."""
        taken = 0
        for first, word in enumerate(self.words):
            if first < taken or word not in openers:
                continue
            for stop in range(min(first + _LONGEST_VALUE, len(self.words)), first, -1):
                if self.words[first:stop] in values:
                    start, end = self.offsets[first][0], self.offsets[stop - 1][1]
                    if all(span.end <= start or span.start >= end for span in self.utterance.spans):
                        yield self.mention(first, stop)
                    taken = stop
                    break


@check("untagged-value", "warning")
def untagged_value(corpus: Corpus) -> Iterator[Flaw]:
    for intent in corpus.intents:
        if any(utterance.spans for utterance in intent.utterances):
            yield from _untagged_in(intent)


def _untagged_in(intent: Intent) -> Iterator[Flaw]:
    read = [_Tokens(utterance) for utterance in intent.utterances]
    slots_of: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    follows: Counter[tuple[str, str]] = Counter()
    precedes: Counter[tuple[str, str]] = Counter()
    for one in read:
        for slot, mention in one.tagged():
            slots_of[mention.value][slot] += 1
            follows[slot, mention.before] += 1
            precedes[slot, mention.after] += 1
    openers = {value[0] for value in slots_of}
    bare = [(one.utterance, mention) for one in read for mention in one.untagged(slots_of, openers)]
    times_bare = Counter(mention.value for _, mention in bare)

    for utterance, mention in bare:
        slots = slots_of[mention.value]
        value = utterance.text[mention.start : mention.end]
        distinctive = sum(map(str.isalpha, value)) >= _DISTINCTIVE_LETTERS
        # A word that is mostly left alone, as "the" or "play" may be, is not a value first of all.
        if times_bare[mention.value] > slots.total() * (3 if distinctive and value[0].isupper() else 1):
            continue
        # "Goa" is the origin after "from" and the destination after "to".
        slot = max(slots, key=lambda name: (follows[name, mention.before], slots[name]))
        familiar = bool(follows[slot, mention.before]) + bool(precedes[slot, mention.after])
        fits = familiar >= (2 if not distinctive else 1 if slots.total() >= _WELL_KNOWN else 0)
        if fits and all(span.slot != slot for span in utterance.spans):
            yield Flaw(
                intent.name,
                "utterances",
                f"{quote(value)} is not tagged in {quote(utterance.text)}, "
                f"but is {quote(slot)} in other utterances.",
                "Tag it here too, or the bot learns to overlook it.",
                utterance.text,
                (("slot", slot), ("start", str(mention.start)), ("end", str(mention.end))),
            )
