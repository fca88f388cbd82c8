"""Which values a reply depends on without saying them. Evidence is pooled over the whole file."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from engine.corpus import Pairs

Pair = tuple[str, str]

_HARDLY_EVER = 1 / 5  # of a value's wordings; the word may turn up in a few by chance
_ANSWERS = frozenset({"yes", "no"})
_SWITCHES = _ANSWERS | {"true", "false", "none", "dont_care", "dontcare", "?"}


def is_switch(value: str) -> bool:
    """A value that selects a meaning, and names nothing."""
    return value.lower() in _SWITCHES


@dataclass(slots=True)
class _Tally:
    examples: int = 0
    wordings: int = 0
    said: int = 0
    heard: bool = False  # in a pattern
    silent: set[str] = field(default_factory=set)  # the wordings that leave it out

    @property
    def is_said(self) -> bool:
        return self.said >= _HARDLY_EVER * self.wordings


class Evidence:
    def __init__(self) -> None:
        self._tallies: defaultdict[Pair, _Tally] = defaultdict(_Tally)

    def add(self, values: Pairs, wordings: Iterable[tuple[str, Collection[str]]], heard: set[str]) -> None:
        """One example: each wording with the slots that it says, and the slots that its patterns say."""
        for pair in values:
            tally = self._tallies[pair]
            tally.examples += 1
            tally.heard |= pair[0] in heard
            for text, said in wordings:
                tally.wordings += 1
                if pair[0] in said:
                    tally.said += 1
                else:
                    tally.silent.add(text)

    def conditions(self) -> set[Pair]:
        tallies = {pair: tally for pair, tally in self._tallies.items() if tally.wordings}
        value_counts = Counter(slot for slot, _ in tallies)
        spoken_slots = {slot for (slot, value), t in tallies.items() if t.is_said and not is_switch(value)}
        uses = Counter((slot, text) for (slot, _), tally in tallies.items() for text in tally.silent)

        def is_condition(slot: str, value: str, tally: _Tally) -> bool:
            if value.lower() in _ANSWERS:  # "No, we are closed" must never be said with "yes"
                return True
            if tally.is_said:
                return False
            if is_switch(value):
                return True
            if all(uses[slot, text] > 1 for text in tally.silent):  # its wordings suit other values too
                return False
            if tally.examples > 1 and not tally.heard:
                return True
            # People say "vegan" as they say "Sam" or "A17", but only a category chooses a reply.
            is_category = not tally.heard or tally.examples > 1 or (value.isalpha() and value.islower())
            return is_category and slot not in spoken_slots and value_counts[slot] > 1

        return {pair for pair, tally in tallies.items() if is_condition(*pair, tally)}
