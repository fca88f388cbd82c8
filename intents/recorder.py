"""Writes rows under one change, and keeps each batch as a step."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from intents import tables, transactions
from intents.errors import Conflict, StaleWrite
from intents.models import Change, Domain, Intent, Row, Slot, Source, Step, Utterance
from intents.selectors import jobs
from intents.tables import Values

# Gives the columns of a row that are to be different, if any.
Edit = Callable[[Values], Values | None]


class TakenOver(Conflict):
    """The sweep took the change for abandoned."""


class Recorder:
    def __init__(
        self, change: Change, before_commit: Callable[[], None] = lambda: None, *, taking_back: bool = False
    ) -> None:
        self._change, self._before_commit = change, before_commit
        self._chunks = transactions.Chunks(self._transaction)
        self._is_over, self._is_taking_back = False, taking_back

    @property
    def entry(self) -> Change | None:
        """None as long as nothing has changed."""
        return self._change if self._change.pk else None

    @contextmanager
    def chunk(self, *, last: bool = False) -> Iterator["Recorder"]:
        """All writes go in one of these. The domain is locked throughout, apart from any `pause`."""
        with self._chunks.next():
            yield self
            self._is_over = last

    def pause(self, rows: int) -> None:
        """After work on so many rows, when more is to come. Rows that were read before it may be stale."""
        self._chunks.pause(rows)

    def batches(self, items: Sequence[transactions.T]) -> Iterator[Sequence[transactions.T]]:
        """With a pause between two."""
        for number, batch in enumerate(transactions.batches(items)):
            if number:
                self.pause(transactions.BATCH_ROWS)
            yield batch

    def read(self, rows: QuerySet[Any]) -> Iterator[list[Values]]:
        """In batches, oldest first, with a pause between two."""
        last = 0
        while batch := tables.read(rows.filter(pk__gt=last).order_by("pk")[: transactions.BATCH_ROWS]):
            last, is_full = batch[-1]["id"], len(batch) == transactions.BATCH_ROWS
            yield batch
            if not is_full:
                return
            self.pause(len(batch))

    def read_ids(self, model: type[Row], ids: Sequence[int]) -> Iterator[list[Values]]:
        """As `read`. Rows that are gone are left out."""
        return (list(tables.by_id(model, batch).values()) for batch in self.batches(ids))

    def save(self, row: Row) -> None:
        """Inserts or updates. StaleWrite if the stored row's version is not `row.version`."""
        self.save_all([row])

    def save_all(self, rows: Iterable[Row]) -> None:
        """As `save`, for many rows of one model."""
        for batch in self.batches(list(rows)):
            model = type(batch[0])
            stored = tables.by_id(model, [row.pk for row in batch if row.pk])
            for row in batch:
                if row.pk and stored.get(row.pk, {}).get("version") != row.version:
                    raise StaleWrite(model._default_manager.filter(pk=row.pk).first())
            plain = iter(tables.plain([_values(row) for row in batch if row.pk]))
            changed = [row for row in batch if not row.pk or next(plain) != stored[row.pk]]
            self._upsert(model, changed, stored)

    def insert(self, rows: tables.NewRows) -> None:
        self._note(rows.model, [], rows.insert())

    def update(self, model: type[Row], rows: Iterable[Values], edit: Edit) -> None:
        """One batch, as it was just read."""
        before, after = [], []
        for row in rows:
            if (columns := edit(row)) and (edited := row | columns) != row:
                edited["version"] += 1
                before.append(row)
                after.append(edited)
        if after:
            tables.update(model, before, after)
            self._note(model, before, after)

    def update_all(self, rows: QuerySet[Any], edit: Edit) -> None:
        for batch in self.read(rows):
            self.update(rows.model, batch, edit)

    def delete(self, row: Row) -> None:
        self.delete_all(type(row)._default_manager.filter(pk=row.pk))

    def delete_all(self, rows: QuerySet[Any]) -> int:
        """Deletes the rows and all that they own, and counts the rows."""
        count = 0
        while ids := list(rows.order_by().values_list("pk", flat=True)[: transactions.BATCH_ROWS]):
            self.delete_ids(rows.model, ids)
            count += len(ids)
            if len(ids) < transactions.BATCH_ROWS:
                break
            self.pause(len(ids))
        return count

    def delete_ids(self, model: type[Row], ids: Sequence[int]) -> None:
        for batch in self.batches(ids):
            while sum(map(self.delete_all, owned_by(model, batch))):
                pass  # more may have been added during a pause
            if stored := tables.by_id(model, batch):
                self._note(model, list(stored.values()), [])
                tables.having(model, batch).delete()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        change = self._change
        with change.domain.locked():
            if change.busy_at and not Change.objects.filter(pk=change.pk, busy_at=change.busy_at).exists():
                raise TakenOver("This took too long, and was taken back. Try again.", "later-work")
            yield
            busy_at = timezone.now() if change.pk and not self._is_over else None
            if busy_at != change.busy_at:
                Change.objects.filter(pk=change.pk).update(busy_at=busy_at)
            self._before_commit()
        change.busy_at = busy_at

    def _upsert(self, model: type[Row], rows: Sequence[Row], stored: dict[int, Values]) -> None:
        if not rows:
            return
        before = [stored[row.pk] for row in rows if row.pk in stored]
        for row in rows:
            row.version += row.pk in stored
        table: Any = model._default_manager  # django-stubs crashes on an abstract model's bulk_create
        fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
        with unique_names(model, [_values(row) for row in rows[:2]]):
            # Many times quicker than bulk_update.
            table.bulk_create(rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields)
        self._note(model, before, [_values(row) for row in rows])

    def _note(self, model: type[Row], before: list[Values], after: list[Values]) -> None:
        change = self._change
        if model in (Intent, Slot) and not self._is_taking_back:
            _keep_names_while_busy(change, before, after)
        needs_training = change.needs_training or _needs_training(model, before, after)
        if not change.pk or needs_training != change.needs_training:
            change.needs_training = needs_training
            change.save()
        Step.objects.create(
            change=change,
            table=model.__name__,
            before=tables.as_json(model, before),
            after=tables.as_json(model, after),
            rows=max(len(before), len(after)),
        )


def _keep_names_while_busy(own: Change, before: list[Values], after: list[Values]) -> None:
    """To go on, or to be taken back, a busy change may need any intent or slot, and by its name."""
    names = {row["id"]: row["name"] for row in after}
    goes = any(names.get(row["id"]) != row["name"] for row in before)
    if goes and (other := jobs.busy_changes(own.domain).exclude(pk=own.pk or 0).first()):
        raise Conflict(f"A large change is being saved: {other}. Try again once it is done.", "still-saving")


@contextmanager
def unique_names(model: type[Row], rows: Sequence[Values]) -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        if not model._meta.constraints:
            raise
        name = f"the name “{model(**rows[0])}”" if len(rows) == 1 else "one of these names"
        raise Conflict(
            f"Another {model._meta.verbose_name} already has {name}. Rename one of them.",
            "name-taken",
            field="name",
        ) from error


def _values(row: Row) -> Values:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {**values, "original": row.original.name} if isinstance(row, Source) else values


def owned_by(model: type[Row], ids: Sequence[int]) -> Iterator[QuerySet[Any]]:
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
