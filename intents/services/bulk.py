"""One change to many utterances."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from engine import limits
from engine.corpus import Span
from engine.text import tokens
from intents import history
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Change, Domain, Intent, Slot, Utterance
from intents.selectors import search
from intents.services import slots, spans, wording


@dataclass(frozen=True)
class Selection:
    """`count` is how many the author saw selected. Nothing is done to any other number."""

    domain: Domain
    picked: search.Filter | Collection[int]  # all that match, or these ids
    count: int

    def __str__(self) -> str:
        return f"{self.count:,} utterance{'s' * (self.count != 1)}"

    def checked(self) -> list[int]:
        """The ids. Call it inside the change."""
        if not self.count:
            raise Refused("Select some utterances first.", "nothing-selected")
        if isinstance(self.picked, search.Filter):
            ids = search.stored_utterances(self.domain, self.picked)
        else:
            # Asked for the domain too, SQLite would walk through all of its rows.
            rows = Utterance.objects.filter(pk__in=self.picked).values_list("pk", "domain")
            ids = [pk for pk, domain in rows if domain == self.domain.pk]
        if (count := len(ids)) != self.count:
            message = f"You selected {self}, but there are now {count:,}. Reload the page and look again."
            raise Conflict(message, "selection-changed")
        return ids


def move(selection: Selection, *, to: str | None, by: Visitor) -> Change | None:
    """To the intent of that name, which is added if it is new, or with None out of scope."""
    domain, name = selection.domain, None if to is None else wording.name(to)
    summary = f"Moved {selection} {f'to {name}' if name else 'out of scope'}"
    with history.record(domain, by=by, summary=summary) as change:
        ids = selection.checked()
        target = name and (
            domain.intents.filter(name=name).first() or add_intent(change, Intent(domain=domain, name=name))
        )
        carry(change, ids, domain, target or None)
    return change.entry


def delete(selection: Selection, *, by: Visitor) -> Change | None:
    with history.record(selection.domain, by=by, summary=f"Deleted {selection}") as change:
        for ids in history.batches(selection.checked()):
            change.delete_all(Utterance.objects.filter(pk__in=ids))
    return change.entry


def mark(selection: Selection, *, test_only: bool, by: Visitor) -> Change | None:
    summary = f"Marked {selection} as {'test-only' if test_only else 'used for training'}"
    with history.record(selection.domain, by=by, summary=summary) as change:
        for rows in in_batches(selection.checked(), unless=Q(test_only=test_only)):
            for row in rows:
                row.test_only = test_only
            change.save_all(rows)
    return change.entry


def tag(selection: Selection, *, words: str, slot: str, by: Visitor) -> Change | None:
    """Wherever the words stand whole. They may replace a tag on the same words, but never cut into one."""
    wanted = [tokens.fold(token) for token in tokens.split(words)]
    if not wanted or not slot.strip():
        raise Refused("Type the words to tag, and the slot to tag them as.", "empty")
    summary = f"Tagged {wording.quoted(words.strip())} as {slot.strip()}"
    with history.record(selection.domain, by=by, summary=summary) as change:
        names: dict[int, str] = {}
        for rows in in_batches(selection.checked(), unless=Q(intent=None)):
            found = [(row, places) for row in rows if (places := _places(row, wanted))]
            unseen = {row.intent_id or 0 for row, _ in found} - names.keys()
            for intent in Intent.objects.filter(pk__in=unseen):
                names[intent.pk] = slots.provide(change, intent, [slot])[slot]
            for row, places in found:
                added = [Span(*place, names[row.intent_id or 0]) for place in places]
                set_spans(row, spans.laid_over(spans_of(row), added))
            change.save_all(row for row, _ in found)
        if not names:
            message = f"None of these has the untagged words {wording.quoted(words.strip())}."
            raise Refused(message, "no-match")
    return change.entry


def carry(change: history.Recorder, ids: Sequence[int], domain: Domain, target: Intent | None) -> None:
    """The slots that they mark follow them. One that the target already has, tags and all, is not doubled."""
    there = domain.utterances.filter(intent=target)
    for batch in in_batches(ids, unless=Q(intent=target)):
        if target:
            adopt_slots(change, target, {(row.intent_id, span[2]) for row in batch for span in row.spans})
        present = {_identity(row) for row in there.filter(text__in=[row.text for row in batch])}
        for row in batch:
            row.intent, row.spans = target, row.spans if target else []
        doubles = {row.pk for row in batch if _identity(row) in present}
        change.delete_all(Utterance.objects.filter(pk__in=doubles))
        change.save_all(row for row in batch if row.pk not in doubles)


def adopt_slots(change: history.Recorder, target: Intent, wanted: set[tuple[int | None, str]]) -> None:
    """Copies slots, given by intent and name, as optional: the target must not begin to ask for them."""
    known = set(target.slots.values_list("name", flat=True))
    lacking = {name for _, name in wanted} - known
    originals = Slot.objects.filter(intent__in={intent for intent, _ in wanted}, name__in=lacking)
    copies = {slot.name: slot for slot in originals if (slot.intent_id, slot.name) in wanted}
    for slot in copies.values():
        slot.pk, slot.version, slot.intent, slot.required = None, 1, target, False
    change.save_all(copies.values())


def add_intent(change: history.Recorder, intent: Intent) -> Intent:
    require_room(intent.domain.intents.all(), 1, limits.INTENTS)
    change.save(intent)
    return intent


def require_room(rows: QuerySet[Any], more: int, limit: int) -> None:
    if rows.count() + more > limit:
        what = rows.model._meta.verbose_name_plural
        raise Refused(f"A domain can have at most {limit:,} {what}. Delete some first.", "too-large")


def ids_of(rows: QuerySet[Utterance]) -> list[int]:
    return list(rows.values_list("pk", flat=True))


def in_batches(ids: Sequence[int], *, unless: Q | None = None) -> Iterator[list[Utterance]]:
    for batch in history.batches(ids):
        yield list(Utterance.objects.filter(pk__in=batch).exclude(unless or Q()))


def spans_of(row: Utterance) -> list[Span]:
    return [Span(*span) for span in row.spans]


def set_spans(row: Utterance, found: list[Span]) -> None:
    row.spans = [[span.start, span.end, span.slot] for span in found]


def _identity(row: Utterance) -> tuple[object, ...]:
    return row.text, row.previous_intent, row.test_only, *map(tuple, row.spans)


def _places(row: Utterance, wanted: list[str]) -> list[tuple[int, int]]:
    offsets = tokens.offsets(row.text)
    words = [tokens.fold(row.text[start:end]) for start, end in offsets]
    places = [
        (offsets[first][0], offsets[first + len(wanted) - 1][1])
        for first in range(len(words))
        if words[first : first + len(wanted)] == wanted
    ]
    return [
        (start, end)
        for start, end in places
        if all(last <= start or first >= end or (first, last) == (start, end) for first, last, _ in row.spans)
    ]
