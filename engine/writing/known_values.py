"""Finds, in a new utterance, values that were tagged before or stand in a slot type's list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from functools import lru_cache
from itertools import islice

from engine.corpus import Slot, Span, Utterance
from engine.text import tokens

LONGEST_TOKENS = 8


@lru_cache(maxsize=16_384)
def key(value: str) -> str:
    return " ".join(tokens.split(tokens.fold(value)))


class KnownValues:
    """A value is known for a slot's name, so `order_id` shares its values among intents."""

    def __init__(self) -> None:
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)  # by slot
        self._tagged: dict[str, Counter[str]] = defaultdict(Counter)  # keys, by slot
        self._in_intent: Counter[tuple[Hashable, str]] = Counter()  # by intent and key
        self._cues: Counter[tuple[Hashable, str, str]] = Counter()  # by intent, slot and the word before

    def count(self, intent: Hashable, text: str, spans: Iterable[Span], step: int) -> None:
        for span in spans:
            value = text[span.start : span.end]
            self._spellings[span.slot][value] += step
            self._tagged[span.slot][key(value)] += step
            self._in_intent[intent, key(value)] += step
            self._cues[intent, span.slot, _cue(text, span.start)] += step

    def of(self, slot: str, most: int) -> list[str]:
        return list(islice((value for value, uses in self._spellings.get(slot, {}).items() if uses), most))

    def suggest(
        self,
        typed: Utterance,
        intent: Hashable,
        slots: Collection[Slot],
        lists: Mapping[str, Collection[str]],
        uses: Callable[[str], int],
    ) -> list[Span]:
        """Longest first, from the left. `lists` has each type's keys; `uses` counts a word in the intent."""
        places = tokens.offsets(typed.text)
        words = [tokens.fold(typed.text[start:end]) for start, end in places]
        found: list[Span] = []
        for first, (start, _) in enumerate(places):
            if found and start < found[-1].end:
                continue
            for last in reversed(range(first, min(first + LONGEST_TOKENS, len(places)))):
                value, end = " ".join(words[first : last + 1]), places[last][1]
                owners = [slot for slot in slots if value in lists.get(slot.type, ())]
                if not owners:
                    owners = [slot for slot in slots if self._tagged[slot.name][value]]
                    # "May" was a name once, but is mostly a plain word here.
                    if owners and self._is_mostly_untagged(intent, value, uses):
                        continue
                if owners and not any(span.start < end and start < span.end for span in typed.spans):
                    taken = {span.slot for span in (*typed.spans, *found)}
                    slot = self._likeliest(intent, _cue(typed.text, start), value, owners, slots, taken)
                    found.append(Span(start, end, slot))
                    break
        return found

    def _is_mostly_untagged(self, intent: Hashable, value: str, uses: Callable[[str], int]) -> bool:
        return 3 * self._in_intent[intent, value] < min(
            map(uses, tokens.split(tokens.gist(value))), default=0
        )

    def _likeliest(
        self,
        intent: Hashable,
        cue: str,
        value: str,
        owners: list[Slot],
        slots: Iterable[Slot],
        taken: set[str],
    ) -> str:
        """The word before decides among slots of one type: "from Goa" is an origin, whatever Goa was."""
        types = {slot.type for slot in owners}
        cued = {slot.name: self._cues[intent, slot.name, cue] for slot in slots if slot.type in types}
        total = sum(cued.values())
        own = {slot.name for slot in owners}
        return max(
            cued,
            key=lambda name: (
                bool(cue) and cued[name] > 0.8 * total,
                name in own,
                name not in taken,
                self._tagged[name][value],
            ),
        )


def _cue(text: str, start: int) -> str:
    before = text[max(0, start - 30) : start].split()
    return before[-1].lower() if before else ""
