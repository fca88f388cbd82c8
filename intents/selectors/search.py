"""Finds things across a domain, and the utterances that a filter matches."""

import re
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from intents.models import Domain, Intent, Reply, Slot, SlotType, Utterance
from intents.models.fields import storable

OUT_OF_SCOPE = "out"
# What a filter's `only` may be, with its label.
KINDS = {
    "test-only": ("Test-only", Q(test_only=True)),
    "training": ("Used for training", Q(test_only=False)),
    "tagged": ("With tags", ~Q(spans=[])),
    "untagged": ("Without tags", Q(spans=[])),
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


def utterances(domain: Domain, wanted: Filter) -> QuerySet[Utterance]:
    found = _within(domain.utterances.order_by("intent_id", "pk"), wanted)
    if wanted.words:
        found = found.filter(containing("text", wanted.words))
    if wanted.only in KINDS:
        found = found.filter(KINDS[wanted.only][1])
    if wanted.slot:
        # No lookup reaches inside a JSON list on both databases, so this reads it as text.
        found = found.filter(spans__regex=re.escape(f'"{storable(wanted.slot)}"]'))
    return found


def replies(domain: Domain, wanted: Filter) -> QuerySet[Reply]:
    found = Reply.objects.filter(containing("text", wanted.words), intent__domain=domain)
    return _within(found, wanted).select_related("intent")


def slots(domain: Domain, wanted: Filter) -> QuerySet[Slot]:
    found = Slot.objects.filter(_in_any(wanted.words, "name", "type", "prompt"), intent__domain=domain)
    return _within(found, wanted).select_related("intent")


def intents(domain: Domain, wanted: Filter) -> QuerySet[Intent]:
    return domain.intents.filter(_in_any(wanted.words, "name", "description", "action")).order_by("name")


def slot_types(domain: Domain, wanted: Filter) -> QuerySet[SlotType]:
    return domain.slot_types.filter(_in_any(wanted.words, "name", "values")).order_by("name")


def slot_names(domain: Domain) -> list[str]:
    named = Slot.objects.filter(intent__domain=domain).order_by("name")
    return list(named.values_list("name", flat=True).distinct())


def _in_any(words: str, *fields: str) -> Q:
    return Q(*(containing(field, words) for field in fields), _connector=Q.OR)


def _within(rows: QuerySet[Any], wanted: Filter) -> QuerySet[Any]:
    if not wanted.intent:
        return rows
    if wanted.intent == OUT_OF_SCOPE:
        return rows.filter(intent=None)
    return rows.filter(intent=wanted.intent) if re.fullmatch("[0-9]{1,18}", wanted.intent) else rows.none()
