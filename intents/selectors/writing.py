"""What an author is told while typing: clashes, values to tag, and what patterns and replies will say."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

from django.utils import timezone

from engine.corpus import Corpus, Slot, Span, Utterance, base_language
from engine.text import patterns, placeholders
from engine.values.base import ValueType
from engine.values.types import SlotTypes
from engine.writing import known_values
from intents.models import Domain, Intent
from intents.selectors import memories

SAMPLE = 20  # expansions that a pattern adds at a time
_TAGGED_VALUES = 1_000
_STOCK = {
    "number": ("2", "15", "3", "250", "1", "40"),
    "date": ("2031-03-14", "2031-11-02", "2032-07-25"),
    "time": ("14:30", "9:00", "18:15", "7:45"),
    "email": ("ana@example.com", "k.osei@example.org", "li_wei7@example.net"),
}
_ENGLISH_STOCK = {
    "date": ("tomorrow", "Friday", "next Monday", "12 June", "March 3rd", "today"),
    "time": ("3pm", "noon", "10 am"),
}


@dataclass(frozen=True)
class Clash:
    text: str
    same: bool
    here: bool
    where: str  # an intent's name


class Desk:
    """For one request about one intent, or about the out-of-scope examples."""

    def __init__(self, domain: Domain, intent: Intent | None) -> None:
        self._domain, self._intent = domain, intent
        self._own = intent.pk if intent else None

    def clash(self, text: str, *, replacing: int | None = None) -> Clash | None:
        with memories.of(self._domain) as memory:
            found = memory.clash(text, self._own, replacing=replacing)
        if not found:
            return None
        names = self._domain.intents.filter(pk=str(found.entry.intent or 0)).values_list("name", flat=True)
        where = names.first() or "Out of scope"
        return Clash(found.entry.text, found.same, found.entry.intent == self._own, where)

    def suggestions(self, typed: Iterable[Utterance], declined: Collection[str] = ()) -> list[list[Span]]:
        """For each utterance, the known values in it that are not tagged yet."""
        slots, lists = self._slots, {name: _keys(values) for name, values in self._lists.items()}
        known = [(one, lists | self._recognised(one.text)) for one in typed]
        with memories.of(self._domain) as memory:
            found = [
                (one, memory.suggest(one, self._own, slots, keys) if slots else []) for one, keys in known
            ]
        return [[s for s in spans if one.text[s.start : s.end] not in declined] for one, spans in found]

    def tagged(self, typed: list[Utterance], declined: Collection[str]) -> list[Utterance]:
        """With the suggestions taken. A pattern has said for itself what is a value."""
        return [
            one if one.pattern else replace(one, spans=tuple(sorted([*one.spans, *spans])))
            for one, spans in zip(typed, self.suggestions(typed, declined), strict=True)
        ]

    def pattern(self, text: str) -> patterns.Pattern:
        return patterns.Pattern(text, {slot: self.values(slot) for slot in patterns.slots(text)})

    def sample(self, pattern: patterns.Pattern) -> list[Utterance]:
        """Expansions that the intent lacks, so that entering a pattern again adds more."""
        rows = self._domain.utterances.filter(intent=self._intent, pattern=pattern.text)
        had = set(rows.values_list("text", flat=True))
        return list(islice((one for one in pattern.expansions() if one.text not in had), SAMPLE))

    def values(self, name: str) -> list[str]:
        """Those of the slot's list, or else those that were tagged and some usual ones of its type."""
        kind = next((slot.type for slot in self._slots if slot.name == name), name)
        if listed := self._lists.get(kind):
            return list(listed)
        with memories.of(self._domain) as memory:
            tagged = memory.values.of(name, _TAGGED_VALUES)
        english = _ENGLISH_STOCK.get(kind, ()) if base_language(self._domain.language) == "en" else ()
        return list(dict.fromkeys([*tagged, *english, *_STOCK.get(kind, ())]))

    def preview(self, wording: str, samples: Iterable[tuple[str, str]] = ()) -> list[tuple[str, str]]:
        """The reply as it would be said: pieces of text, each with the slot that it is a value of, if any."""
        said = {name: value for name, value in samples if value}
        for name in set(placeholders.names(wording)) - said.keys():
            said[name] = next(iter(self.values(name)), "…")
        return [(said[text], text) if named else (text, "") for text, named in placeholders.parts(wording)]

    def _recognised(self, text: str) -> dict[str, frozenset[str]]:
        """The keys of the dates, times and addresses in a text, by type."""
        today = timezone.now().date()
        return {
            name: frozenset(known_values.key(text[start:end]) for start, end, _ in kind.find(text, today))
            for name, kind in self._distinct_types.items()
        }

    @cached_property
    def _distinct_types(self) -> dict[str, ValueType]:
        built_in = SlotTypes(Corpus(self._domain.slug, language=self._domain.language))
        kinds = {slot.type: built_in.get(slot.type) for slot in self._slots if slot.type not in self._lists}
        return {name: kind for name, kind in kinds.items() if kind and kind.distinct}

    @cached_property
    def _slots(self) -> list[Slot]:
        return [Slot(*row) for row in self._intent.slots.values_list("name", "type")] if self._intent else []

    @cached_property
    def _lists(self) -> dict[str, tuple[str, ...]]:
        types = self._domain.slot_types.filter(name__in={slot.type for slot in self._slots})
        return {
            name: tuple(word for value, synonyms in values for word in (value, *synonyms))
            for name, values in types.values_list("name", "values")
        }


@lru_cache(maxsize=32)
def _keys(values: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(known_values.key, values))
