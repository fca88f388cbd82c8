"""What a change did, in words and in a bounded size, however many rows it touched."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from django.apps import apps
from django.db.models import Field, FileField
from django.utils.text import Truncator, capfirst
from rapidfuzz.distance import LCSseq

from intents.models import Change, Intent, Row, Step

Values = dict[str, Any]

ROWS = 40
_STEPS = 12
_CHARACTERS = 2_000  # of each side of a field, from where they first differ
_CONTEXT = 80  # characters of unchanged text around a difference
_PIECES = re.compile(r"\w+|\s+|.", re.DOTALL)
_UNSHOWN = {"id", "version", "domain_id", "spans"}


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True)
class RowDiff:
    verb: str
    noun: str
    title: str
    place: str  # its intent
    fields: list[tuple[str, list[Piece]]]


@dataclass(frozen=True)
class Diff:
    rows: list[RowDiff]
    totals: list[str]  # "2,000 utterances"
    left_out: int


def of(change: Change) -> Diff:
    """Each table gets its share of the rows shown, so a deleted intent is not lost among its utterances."""
    totals: Counter[str] = Counter()
    chosen: dict[int, int] = {}
    steps = list(change.steps.exclude(table="Decision").order_by("pk").values_list("pk", "table", "rows"))
    share = max(ROWS // len({table for _, table, _ in steps} or {""}), 1)
    for pk, table, rows in steps:
        if totals[table] < share and (not totals[table] or len(chosen) < _STEPS):
            chosen[pk] = share - totals[table]
        totals[table] += rows
    pairs = [
        (_model(step.table), before, after)
        for step in Step.objects.filter(pk__in=chosen).order_by("pk")
        for before, after in islice(_pairs(step), chosen[step.pk])
    ]
    intents = _intent_names(pairs)
    return Diff(
        rows=[_row(model, before, after, intents) for model, before, after in pairs],
        totals=[_counted(_model(table), count) for table, count in totals.items()],
        left_out=totals.total() - len(pairs),
    )


def between(old: str, new: str) -> list[Piece]:
    """Word by word, with long unchanged stretches cut short."""
    differs = next(
        (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
    )
    start = max(differs - _CHARACTERS // 2, 0)
    before, after = (_PIECES.findall(text[start : start + _CHARACTERS]) for text in (old, new))
    pieces = []
    for step in LCSseq.opcodes(before, after):
        text = "".join(before[step.src_start : step.src_end])
        if step.tag == "equal":
            short = len(text) <= 3 * _CONTEXT
            pieces.append(Piece("same", text if short else f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}"))
        elif step.tag == "delete":
            # What went is shown before what came in its place.
            place = len(pieces) - bool(pieces and pieces[-1].kind == "added")
            pieces.insert(place, Piece("removed", text))
        else:
            pieces.append(Piece("added", "".join(after[step.dest_start : step.dest_end])))
    cut_short = max(len(old), len(new)) > start + _CHARACTERS
    return [Piece("same", "… ")] * bool(start) + pieces + [Piece("same", " …")] * cut_short


def _model(table: str) -> type[Row]:
    return apps.get_model("intents", table)


def _counted(model: type[Row], count: int) -> str:
    return f"{count:,} {model._meta.verbose_name if count == 1 else model._meta.verbose_name_plural}"


def _pairs(step: Step) -> Iterator[tuple[Values, Values]]:
    before, after = ({values["id"]: values for values in side} for side in (step.before, step.after))
    return ((before.get(pk, {}), after.get(pk, {})) for pk in before | after)


def _intent_names(pairs: list[tuple[type[Row], Values, Values]]) -> dict[int | None, str]:
    sides = [(model, values) for model, *both in pairs for values in both if values]
    ids = {values["intent_id"] for _, values in sides if values.get("intent_id")}
    names: dict[int | None, str] = dict(Intent.objects.filter(pk__in=ids).values_list("pk", "name"))
    return names | {values["id"]: values["name"] for model, values in sides if model is Intent}


def _row(model: type[Row], before: Values, after: Values, intents: dict[int | None, str]) -> RowDiff:
    def place(values: Values) -> str:
        if values.get("intent_id") is None:
            return "out of scope" if "spans" in values else ""
        return intents.get(values["intent_id"], "an intent that is gone")

    def shown(field: "Field[Any, Any]", values: Values) -> str:
        if field.attname == "intent_id":
            return place(values)
        return tagged(values) if field.name == "text" else readable(values.get(field.attname))

    latest, edited = after or before, bool(before and after)
    title = tagged(latest) if "spans" in latest else str(model(**latest))
    fields = []
    for field in model._meta.concrete_fields:
        if field.attname in _UNSHOWN or not field.editable or field.attname not in latest:
            continue
        label, value = capfirst(str(field.verbose_name)), latest[field.attname]
        if isinstance(field, FileField):
            if edited and before.get(field.attname) != value:
                fields.append((label, [Piece("same", "Replaced")]))
        elif field.name in model.DERIVED or (field.is_relation and field.name != "intent"):
            continue
        elif edited:
            if (old := shown(field, before)) != (new := shown(field, after)):
                fields.append((label, between(old, new)))
        elif (
            not field.is_relation and value != field.get_default() and shown(field, latest) not in ("", title)
        ):
            fields.append((label, [Piece("same", Truncator(shown(field, latest)).chars(3 * _CONTEXT))]))
    return RowDiff(
        verb="Changed" if edited else "Added" if after else "Deleted",
        noun=str(model._meta.verbose_name),
        title=Truncator(title).chars(3 * _CONTEXT),
        place=place(latest),
        fields=fields,
    )


def tagged(values: Values) -> str:
    """In the shorthand that the editor takes: `[Goa](destination)`."""
    text = values["text"]
    for start, end, slot in reversed(values.get("spans", [])):
        text = f"{text[:start]}[{text[start:end]}]({slot}){text[end:]}"
    return text


def readable(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = [[name, one if isinstance(one, str) else json.dumps(one)] for name, one in value.items()]
    if isinstance(value, list):
        return ", ".join(
            ": ".join(filter(None, map(readable, one))) if isinstance(one, list) else readable(one)
            for one in value
        )
    return "" if value is None else str(value)
