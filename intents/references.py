"""Rows refer to intents, slots, slot types and webhooks by name, where no foreign key watches over them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.apps import apps
from django.utils.text import Truncator

from engine.text import placeholders
from intents.models import Change, Domain, Intent, Step

Values = dict[str, Any]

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
        for values in step.before:
            self._needed.update(_used_by(step.table, values))

    def broken_by_undoing(self, change: Change, undo: Change) -> str | None:
        """Why not, once the rows are back. What pointed at nothing even then is no reason."""
        names = self._withdrawn | self._needed
        present = _present(change.domain, names)
        withdrawn, needed = self._withdrawn - present, self._needed - present
        if not withdrawn and not needed:
            return None
        for table, then, now in _written_after(change, undo):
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


def _written_after(change: Change, undo: Change) -> Iterator[_Later]:
    first = change.steps.order_by("pk").values_list("pk", flat=True)[0]
    steps = Step.objects.filter(change__domain=change.domain, pk__gt=first, table__in={*_NAMED, *_REFERRING})
    rows: dict[tuple[str, int], _Later] = {}
    for step in steps.exclude(change__in=[change, undo]).order_by("pk").iterator(chunk_size=20):
        before, after = ({values["id"]: values for values in side} for side in (step.before, step.after))
        for pk in before.keys() | after.keys():
            known = rows.get((step.table, pk))
            rows[step.table, pk] = _Later(step.table, known.then if known else before.get(pk), after.get(pk))
    return iter(rows.values())


def _describe(table: str, text: str) -> str:
    return f"{apps.get_model('intents', table)._meta.verbose_name} “{Truncator(text).chars(60)}”"
