"""Rows refer to intents, slots, slot types and webhooks by name, where no foreign key watches over them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.apps import apps
from django.utils.text import Truncator

from engine.text import placeholders
from intents.models import Change, Domain, Intent, Step
from intents.tables import Values

# The tables whose rows have a name that others use, each with its way to the domain.
_NAMED = {"Intent": "domain", "Slot": "intent__domain", "SlotType": "domain", "Webhook": "domain"}
_REFERRING = ("Domain", "Intent", "Slot", "Reply", "Utterance", "SavedTurn")


class Name(NamedTuple):
    table: str
    name: str
    intent: int | None = None  # a slot's name holds within its intent

    def __str__(self) -> str:
        return _describe(self.table, self.name)


class _Later(NamedTuple):
    """A row that was written after some change: as it was until then, and as it is now."""

    table: str
    then: Values | None
    now: Values | None


class Names:
    """Follows an undo, step by step, to tell whether it leaves a name that points at nothing."""

    def __init__(self) -> None:
        self._withdrawn: set[Name] = set()
        self._needed: set[Name] = set()

    def take_back(self, step: Step) -> None:
        if step.table in _NAMED:
            self._withdrawn.update(_name(step.table, values) for values in step.after)
        self._needed |= _used_by_any(step.table, step.before)

    def broken_by_undoing(
        self, change: Change, undo: Change | None, pause: Callable[[int], None]
    ) -> str | None:
        """Why not, once the rows are back. What pointed at nothing even then is no reason."""
        names = self._withdrawn | self._needed
        present = _present(change.domain, names)
        withdrawn, needed = self._withdrawn - present, self._needed - present
        if not withdrawn and not needed:
            return None
        for table, then, now in _written_after(change, undo, withdrawn, pause):
            if now and (newly := (_used_by(table, now) - _used_by(table, then)) & withdrawn):
                user = _describe(table, now.get("text") or now["name"])
                return f"the {user} has come to use the {newly.pop()} since"
            if then and table in _NAMED and (name := _name(table, then)) in needed:
                return f"it uses the {name}, which was {'renamed' if now else 'deleted'} since"
        return None


def _name(table: str, values: Values) -> Name:
    return Name(table, values["name"], values["intent_id"] if table == "Slot" else None)


def _used_by(table: str, values: Values | None) -> set[Name]:
    if not values or table not in _REFERRING:
        return set()
    if table == "Domain":
        return {Name("Webhook", values["hand_over_webhook"])}
    if table == "SavedTurn":
        return _expected_by(values)
    if table == "Intent":
        return {
            Name("Webhook", values["action"]),
            *(Name("Intent", name) for name in values["only_after"]),
            *(Name("Slot", name, values["id"]) for name in values["context_requirements"]),
        }
    if table == "Slot":
        other, slots = Name("SlotType", values["type"]), list(placeholders.names(values["prompt"]))
    elif table == "Reply":
        other = Name("Intent", values["previous_intent"] or "")
        slots = [*placeholders.names(values["text"]), *dict(values["conditions"])]
    else:
        other, slots = Name("Intent", values["previous_intent"] or ""), [span[2] for span in values["spans"]]
    return {other, *(Name("Slot", slot, values["intent_id"]) for slot in slots)}


def _used_by_any(table: str, rows: list[Values]) -> set[Name]:
    if table == "Utterance":  # thousands of them use the same few names
        alike = {
            (row["intent_id"], row["previous_intent"], *[s[2] for s in row["spans"]]): row for row in rows
        }
        rows = list(alike.values())
    return {name for row in rows for name in _used_by(table, row)}


def _expected_by(turn: Values) -> set[Name]:
    """A test knows its intent only by name, so its slots are looked up."""
    names = {Name("Intent", turn["intent"])}
    if turn["slots"]:
        intents = Intent.objects.filter(domain=turn["domain_id"], name=turn["intent"])
        intent = intents.values_list("pk", flat=True).first()
        names.update(Name("Slot", slot, intent) for slot, _ in turn["slots"])
    return names


def _present(domain: Domain, names: set[Name]) -> set[Name]:
    """The names that the domain has. The empty name stands for none, so it is never missing."""
    present = {name for name in names if not name.name}
    for table in {name.table for name in names - present}:
        rows = apps.get_model("intents", table).objects.filter(**{_NAMED[table]: domain})
        columns = ("name", "intent_id") if table == "Slot" else ("name",)
        present.update(_name(table, values) for values in rows.values(*columns))
    return present


def _written_after(
    change: Change, undo: Change | None, withdrawn: set[Name], pause: Callable[[int], None]
) -> Iterator[_Later]:
    """The rows that have a name, and those that may ever have used a withdrawn one."""
    last = change.steps.order_by("pk").values_list("pk", flat=True)[0]
    tables = {*_NAMED, *(_REFERRING if withdrawn else ())}
    steps = Step.objects.filter(change__domain=change.domain, table__in=tables)
    steps = steps.exclude(change__in=[change.pk, undo.pk if undo else 0]).order_by("pk")
    rows: dict[tuple[str, int], _Later] = {}
    while ids := list(steps.filter(pk__gt=last).values_list("pk", flat=True)):  # a pause may add more
        for last in ids:
            step = Step.objects.get(pk=last)
            if step.table in _NAMED or withdrawn & _used_by_any(step.table, step.before + step.after):
                before, after = ({row["id"]: row for row in side} for side in (step.before, step.after))
                for pk in before.keys() | after.keys():
                    known = rows.get((step.table, pk))
                    then = known.then if known else before.get(pk)
                    rows[step.table, pk] = _Later(step.table, then, after.get(pk))
            pause(step.rows)
    return iter(rows.values())


def _describe(table: str, text: str) -> str:
    return f"{apps.get_model('intents', table)._meta.verbose_name} “{Truncator(text).chars(60)}”"
