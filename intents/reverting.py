"""Puts a change's rows back, from its last step to its first."""

from django.apps import apps
from django.db.models import ForeignKey
from django.utils.text import Truncator

from intents import references, tables
from intents.errors import Conflict
from intents.models import Change, Domain, Intent, Row, Slot, Step
from intents.recorder import Recorder, owned_by, unique_names
from intents.tables import Values

# Rows whose fields stand alone, so an undo puts back only those that it changed. A text and its spans do not.
_SETTINGS = (Domain, Intent, Slot)


def revert(change: Change, recorder: Recorder) -> None:
    """Conflict if later work depends on its rows."""
    names, rows = references.Names(), 0
    for pk in list(change.steps.order_by("-pk").values_list("pk", flat=True)):
        recorder.pause(rows)
        step = Step.objects.get(pk=pk)
        _revert_step(step, recorder)
        names.take_back(step)
        rows = step.rows
    if reason := names.broken_by_undoing(change, recorder.entry, recorder.pause):
        raise _depends(reason)


def _revert_step(step: Step, recorder: Recorder) -> None:
    model: type[Row] = apps.get_model("intents", step.table)
    stored = tables.by_id(model, [values["id"] for values in step.after])
    earlier = {values["id"]: values for values in step.before}
    for written in step.after:
        pk = written["id"]
        if written == stored.get(pk):
            continue
        if model in _SETTINGS and pk in earlier and pk in stored:
            altered = {name for name in earlier[pk] if earlier[pk][name] != written[name]}
            kept = {name: value for name, value in stored[pk].items() if name not in altered}
            written, earlier[pk] = written | kept, earlier[pk] | kept
        _require_unchanged(model, written, stored.get(pk))
    _require_owners(model, step.before)
    added = list(stored.keys() - earlier.keys())
    for owned in owned_by(model, added):
        if later := owned.first():
            raise _depends(f"the {_describe(later)} was added to it since")
    recorder.delete_ids(model, added)
    edited = [row for pk, row in stored.items() if pk in earlier]
    deleted = [row for pk, row in earlier.items() if pk not in stored]
    if twin := tables.having(model, [row["id"] for row in deleted]).first():
        raise _depends(f"the {_describe(twin)} was brought back since")
    with unique_names(model, step.before):
        recorder.update(model, edited, lambda row: earlier[row["id"]] | {"version": row["version"]})
        if deleted:
            recorder.insert(tables.NewRows(model, deleted))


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
