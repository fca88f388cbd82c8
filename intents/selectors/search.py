"""Finds things across a domain, and the utterances that a filter matches."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Lower

from engine.writing.finder import Finder, Query
from intents.models import Domain, Intent, Reply, Slot, SlotType, Utterance
from intents.models.fields import storable
from intents.selectors import memories

OUT_OF_SCOPE = "out"
BY_NAME = (Lower("name"), "name")  # SQLite would put every capital first
# What a filter's `only` may be, with its label.
KINDS = {
    "test-only": ("Test-only", Query(test_only=True)),
    "training": ("Used for training", Query(test_only=False)),
    "tagged": ("With tags", Query(tagged=True)),
    "untagged": ("Without tags", Query(tagged=False)),
}


@dataclass(frozen=True)
class Filter:
    """An empty part matches everything."""

    words: str = ""
    intent: str = ""  # an intent's id, or OUT_OF_SCOPE
    only: str = ""  # one of KINDS
    slot: str = ""  # tagged with this slot

    @property
    def only_utterances(self) -> bool:
        return bool(self.only or self.slot or self.intent == OUT_OF_SCOPE)


def containing(field: str, words: str) -> Q:
    """Ignoring case, which SQLite's LIKE does only for ASCII."""
    if words.isascii() or words.lower() == words.upper():
        return Q(**{f"{field}__icontains": words})
    return Q(**{f"{field}__iregex": re.escape(storable(words))})


class Matches:
    """Utterances for a paginator. Only those of its page are read."""

    def __init__(self, ids: Sequence[int]) -> None:
        self._ids = ids

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, part: slice) -> list[Utterance]:
        rows = Utterance.objects.select_related("intent").in_bulk(self._ids[part])
        return [rows[pk] for pk in self._ids[part] if pk in rows]


def utterances(domain: Domain, wanted: Filter) -> list[int]:
    """Their ids by intent, oldest first, from memory. A write asks `stored_utterances` instead."""
    with memories.current(domain) as memory:
        if memory:
            return _found(memory.finders, wanted)
    return stored_utterances(domain, wanted)


def stored_utterances(domain: Domain, wanted: Filter) -> list[int]:
    """The same, from the rows themselves."""
    rows = _within(domain.utterances.order_by(), wanted)
    if wanted == Filter(intent=wanted.intent):
        return list(rows.order_by(F("intent_id").asc(nulls_first=True), "pk").values_list("pk", flat=True))
    finders: dict[Hashable, Finder] = defaultdict(Finder)
    columns = rows.values_list("pk", "intent", "text", "spans", "test_only")
    for pk, intent, text, spans, test_only in columns.iterator():
        finders[intent].put(pk, text, (span[2] for span in spans), test_only=test_only)
    return _found(finders, wanted)


def replies(domain: Domain, wanted: Filter) -> QuerySet[Reply]:
    found = Reply.objects.filter(containing("text", wanted.words), intent__domain=domain)
    return _within(found, wanted).select_related("intent")


def slots(domain: Domain, wanted: Filter) -> QuerySet[Slot]:
    found = Slot.objects.filter(_in_any(wanted.words, "name", "type", "prompt"), intent__domain=domain)
    return _within(found, wanted).select_related("intent")


def intents(domain: Domain, wanted: Filter) -> QuerySet[Intent]:
    return domain.intents.filter(_in_any(wanted.words, "name", "description", "action")).order_by(*BY_NAME)


def slot_types(domain: Domain, wanted: Filter) -> QuerySet[SlotType]:
    return domain.slot_types.filter(_in_any(wanted.words, "name", "values")).order_by(*BY_NAME)


def intent_names(domain: Domain) -> QuerySet[Intent, str]:
    return domain.intents.order_by(*BY_NAME).values_list("name", flat=True)


def slot_names(domain: Domain) -> list[str]:
    named = Slot.objects.filter(intent__domain=domain).order_by(*BY_NAME)
    return list(named.values_list("name", flat=True).distinct())


def _in_any(words: str, *fields: str) -> Q:
    return Q(*(containing(field, words) for field in fields), _connector=Q.OR)


def _within(rows: QuerySet[Any], wanted: Filter) -> QuerySet[Any]:
    if not wanted.intent:
        return rows
    if wanted.intent == OUT_OF_SCOPE:
        return rows.filter(intent=None)
    return rows.filter(intent=wanted.intent) if re.fullmatch("[0-9]{1,18}", wanted.intent) else rows.none()


def _found(finders: Mapping[Any, Finder], wanted: Filter) -> list[int]:
    query = KINDS.get(wanted.only, ("", Query()))[1]._replace(words=storable(wanted.words), slot=wanted.slot)
    found = []
    for intent in sorted(finders, key=lambda intent: intent or 0):
        if wanted.intent in ("", str(intent or OUT_OF_SCOPE)):
            found += finders[intent].find(query)
    return found
