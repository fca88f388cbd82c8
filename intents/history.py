"""Every write to a `Row` goes through `record()`, which keeps the rows before and after, for `undo()`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.apps import apps
from django.db import IntegrityError
from django.db.models import ForeignKey, QuerySet
from django.utils.text import Truncator

from intents import references
from intents.access import Visitor
from intents.errors import Conflict, StaleWrite
from intents.models import Change, Domain, Intent, Role, Row, Slot, Source, Step, Utterance
from intents.models.fields import StorableEncoder

Values = dict[str, Any]
T = TypeVar("T")

BATCH_ROWS = 2_000
# Rows whose fields stand alone, so an undo puts back only those that it changed. A text and its spans do not.
_SETTINGS = (Domain, Intent, Slot)


@contextmanager
def record(
    domain: Domain, *, by: Visitor | None, summary: str, role: Role = Role.EDITOR
) -> Iterator["Recorder"]:
    """One transaction and one change. `role` is what it takes to undo it."""
    with resume(Change(domain=domain, by_id=by.pk if by else None, summary=summary, role=role)) as recorder:
        yield recorder


@contextmanager
def resume(change: Change) -> Iterator["Recorder"]:
    """One more transaction under a change, for work too long to hold other writers up."""
    with change.domain.locked():
        yield Recorder(change)


class Recorder:
    def __init__(self, change: Change) -> None:
        self._change = change

    @property
    def entry(self) -> Change | None:
        """None as long as nothing has changed."""
        return self._change if self._change.pk else None

    def save(self, row: Row) -> None:
        """Inserts or updates. StaleWrite if the stored row's version is not `row.version`."""
        self.save_all([row])

    def save_all(self, rows: Iterable[Row]) -> None:
        """As `save`, for many rows of one model."""
        for batch in batches(list(rows)):
            model = type(batch[0])
            stored = _stored(model, [row.pk for row in batch if row.pk])
            for row in batch:
                if row.pk and stored.get(row.pk, {}).get("version") != row.version:
                    raise StaleWrite(model._default_manager.filter(pk=row.pk).first())
            plain = iter(_plain([_values(row) for row in batch if row.pk]))
            changed = [row for row in batch if not row.pk or next(plain) != stored[row.pk]]
            self._write(model, changed, stored)

    def note_added(self, model: type[Row], rows: list[Values]) -> None:
        """Records rows that the caller inserted itself, each with all of its columns."""
        self._note(model, [], rows)

    def delete(self, row: Row) -> None:
        self.delete_all(type(row)._default_manager.filter(pk=row.pk))

    def delete_all(self, rows: QuerySet[Any]) -> None:
        """Deletes the rows and all that they own."""
        for ids in batches(list(rows.values_list("pk", flat=True))):
            for owned in _owned(rows.model, ids):
                self.delete_all(owned)
            self._note(rows.model, list(_stored(rows.model, ids).values()), [])
            rows.model._default_manager.filter(pk__in=ids).delete()

    def _write(self, model: type[Row], rows: Sequence[Row], stored: dict[int, Values]) -> None:
        if not rows:
            return
        before = [stored[row.pk] for row in rows if row.pk in stored]
        for row in rows:
            if row.pk in stored:
                row.version = stored[row.pk]["version"] + 1
        table: Any = model._default_manager  # django-stubs crashes on an abstract model's bulk_create
        fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
        try:
            # An upsert: many times quicker than bulk_update, and it brings deleted rows back as well.
            table.bulk_create(rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields)
        except IntegrityError as error:
            if not model._meta.constraints:
                raise
            name = f"the name “{rows[0]}”" if len(rows) == 1 else "one of these names"
            raise Conflict(
                f"Another {model._meta.verbose_name} already has {name}. Rename one of them.",
                "name-taken",
                field="name",
            ) from error
        self._note(model, before, [_values(row) for row in rows])

    def _note(self, model: type[Row], before: list[Values], after: list[Values]) -> None:
        change = self._change
        needs_training = change.needs_training or _needs_training(model, before, after)
        if not change.pk or needs_training != change.needs_training:
            change.needs_training = needs_training
            change.save()
        rows = max(len(before), len(after))
        Step.objects.create(change=change, table=model.__name__, before=before, after=after, rows=rows)

    def _revert(self, step: Step) -> None:
        model: type[Row] = apps.get_model("intents", step.table)
        stored = _stored(model, [values["id"] for values in step.after])
        earlier = {values["id"]: values for values in step.before}
        for written in step.after:
            pk = written["id"]
            if model in _SETTINGS and pk in earlier and pk in stored:
                altered = {name for name in earlier[pk] if earlier[pk][name] != written[name]}
                kept = {name: value for name, value in stored[pk].items() if name not in altered}
                written, earlier[pk] = written | kept, earlier[pk] | kept
            _require_unchanged(model, written, stored.get(pk))
        _require_owners(model, step.before)
        added = list(stored.keys() - earlier.keys())
        for owned in _owned(model, added):
            if later := owned.first():
                raise _depends(f"the {_describe(later)} was added to it since")
        self.delete_all(model._default_manager.filter(pk__in=added))
        self._write(model, [model(**values) for values in earlier.values()], stored)


def undo(change: Change, *, by: Visitor | None) -> Change:
    """Puts the rows back, as a change of its own. Conflict, and no effect, if later work depends on them."""
    entry = Change(
        domain=change.domain,
        by_id=by.pk if by else None,
        summary=f"Undid: {change.summary}",
        role=change.role,
        undoes=change,
    )
    with resume(entry) as recorder:
        if Change.objects.filter(undoes=change).exists():
            raise Conflict("This was already undone.", "already-undone")
        names = references.Names()
        for pk in change.steps.order_by("-pk").values_list("pk", flat=True):
            step = Step.objects.get(pk=pk)
            recorder._revert(step)
            names.take_back(step)
        if reason := names.broken_by_undoing(change, entry):
            raise _depends(reason)
    return entry


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH_ROWS] for start in range(0, len(items), BATCH_ROWS))


def _values(row: Row) -> Values:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {**values, "original": row.original.name} if isinstance(row, Source) else values


def _plain(value: Any) -> Any:
    """As it would come back from a step."""
    return json.loads(json.dumps(value, cls=StorableEncoder))


def _stored(model: type[Row], ids: Sequence[int]) -> dict[int, Values]:
    rows = model._default_manager.filter(pk__in=ids).order_by("pk").values()
    return {values["id"]: values for values in _plain(list(rows))}


def _owned(model: type[Row], ids: Sequence[int]) -> Iterator[QuerySet[Any]]:
    for relation in model._meta.related_objects:
        child: Any = relation.related_model
        if issubclass(child, Row):
            yield child._default_manager.filter(**{f"{relation.field.name}__in": ids})


def _needs_training(model: type[Row], before: list[Values], after: list[Values]) -> bool:
    if model is Domain:
        return any(before[0][name] != after[0][name] for name in ("language", "training_options"))
    if model is Utterance:
        return not all(values["test_only"] for values in (*before, *after))
    return model.TRAINED_ON and model is not Source


def _require_unchanged(model: type[Row], written: Values, stored: Values | None) -> None:
    if stored is None:
        raise _depends(f"the {_describe(model(**written))} was deleted since")
    if any(stored[name] != written[name] for name in written.keys() - model.DERIVED - {"version"}):
        raise _depends(f"the {_describe(model(**stored))} was changed since")


def _require_owners(model: type[Row], rows: list[Values]) -> None:
    for field in model._meta.concrete_fields:
        if isinstance(field, ForeignKey):
            ids = {values[field.attname] for values in rows} - {None}
            if field.related_model._default_manager.filter(pk__in=ids).count() < len(ids):
                raise _depends(f"the {field.verbose_name} that it belonged to was deleted since")


def _describe(row: Row) -> str:
    return f"{row._meta.verbose_name} “{Truncator(str(row)).chars(60)}”"


def _depends(reason: str) -> Conflict:
    return Conflict(f"This cannot be undone, because {reason}. Undo that first.", "later-work")
