"""One change to many utterances."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from engine import limits
from engine.corpus import Span
from engine.text import tokens
from intents import history, tables, transactions
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Change, Domain, Intent, Slot, Utterance
from intents.selectors import search
from intents.services import slots, spans, wording
from intents.tables import Values


@dataclass(frozen=True)
class Selection:
    """`count` is how many the author saw selected. Nothing is done to any other number."""

    domain: Domain
    picked: search.Filter | Collection[int]  # all that match, or these ids
    count: int

    def __str__(self) -> str:
        return f"{self.count:,} utterance{'s' * (self.count != 1)}"

    def checked(self) -> list[int]:
        """The ids. Call it before the change: reading a whole domain must hold no writer up."""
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
    ids = selection.checked()
    with history.record(domain, by=by, summary=summary) as change:
        target = name and (
            domain.intents.filter(name=name).first() or add_intent(change, Intent(domain=domain, name=name))
        )
        carry(change, ids, domain, target or None)
    return change.entry


def delete(selection: Selection, *, by: Visitor) -> Change | None:
    ids = selection.checked()
    with history.record(selection.domain, by=by, summary=f"Deleted {selection}") as change:
        change.delete_ids(Utterance, ids)
    return change.entry


def mark(selection: Selection, *, test_only: bool, by: Visitor) -> Change | None:
    summary = f"Marked {selection} as {'test-only' if test_only else 'used for training'}"
    ids = selection.checked()
    with history.record(selection.domain, by=by, summary=summary) as change:
        for rows in change.read_ids(Utterance, ids):
            change.update(Utterance, rows, lambda _: {"test_only": test_only})
    return change.entry


def tag(selection: Selection, *, words: str, slot: str, by: Visitor) -> Change | None:
    """Wherever the words stand whole. They may replace a tag on the same words, but never cut into one."""
    wanted = [tokens.fold(token) for token in tokens.split(words)]
    if not wanted or not slot.strip():
        raise Refused("Type the words to tag, and the slot to tag them as.", "empty")
    summary = f"Tagged {wording.quoted(words.strip())} as {slot.strip()}"
    ids = selection.checked()
    names: dict[int, str] = {}  # of the slot, by intent

    def tagged(row: Values) -> Values | None:
        if not (intent := row["intent_id"]) or not (places := _places(row, wanted)):
            return None
        if intent not in names:
            names[intent] = slots.provide(change, Intent.objects.get(pk=intent), [slot])[slot]
        added = [Span(*place, names[intent]) for place in places]
        return {"spans": spans.stored(spans.laid_over(spans.read(row["spans"]), added))}

    with history.record(selection.domain, by=by, summary=summary) as change:
        for rows in change.read_ids(Utterance, ids):
            change.update(Utterance, rows, tagged)
        if not names:
            message = f"None of these has the untagged words {wording.quoted(words.strip())}."
            raise Refused(message, "no-match")
    return change.entry


def carry(change: history.Recorder, ids: Sequence[int], domain: Domain, target: Intent | None) -> None:
    """The slots that they mark follow them. One that the target already has, tags and all, is not doubled."""
    place: Values = {"intent_id": target.pk} if target else {"intent_id": None, "spans": []}
    there = domain.utterances.filter(intent=target)
    if len(ids) <= transactions.BATCH_ROWS:
        there = there.filter(text__in=Utterance.objects.filter(pk__in=ids).values("text"))
    twins = {_identity(row): row["id"] for rows in change.read(there) for row in rows}
    for batch in change.read_ids(Utterance, ids):
        rows = [row for row in batch if row["intent_id"] != place["intent_id"]]
        if target:
            adopt_slots(
                change, target, {(row["intent_id"], span[2]) for row in rows for span in row["spans"]}
            )
        doubles = _doubles([row | place for row in rows], twins) if twins else set()
        change.delete_ids(Utterance, list(doubles))
        change.update(Utterance, (row for row in rows if row["id"] not in doubles), lambda _: place)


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


def _identity(row: Values) -> tuple[object, ...]:
    return row["intent_id"], row["text"], row["previous_intent"], row["test_only"], *map(tuple, row["spans"])


def _doubles(rows: list[Values], twins: dict[tuple[object, ...], int]) -> set[int]:
    """The twins are read again, since they may have been edited during a pause."""
    identities = {row["id"]: _identity(row) for row in rows}
    stored = tables.by_id(Utterance, [twins[one] for one in identities.values() if one in twins])
    present = set(map(_identity, stored.values()))
    return {pk for pk, identity in identities.items() if identity in present}


def _places(row: Values, wanted: list[str]) -> list[tuple[int, int]]:
    text = row["text"]
    offsets = tokens.offsets(text)
    words = [tokens.fold(text[start:end]) for start, end in offsets]
    places = [
        (offsets[first][0], offsets[first + len(wanted) - 1][1])
        for first in range(len(words))
        if words[first : first + len(wanted)] == wanted
    ]
    return [
        (start, end)
        for start, end in places
        if all(
            last <= start or first >= end or (first, last) == (start, end) for first, last, _ in row["spans"]
        )
    ]
