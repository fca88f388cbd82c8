"""Rows as plain values, by column. Making models of them would take most of a large edit's time."""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateField, JSONField, Model, QuerySet, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast
from pydantic_core import PydanticSerializationError, to_json

from intents import transactions
from intents.models.fields import StorableEncoder

Values = dict[str, Any]


def read(rows: QuerySet[Any]) -> list[Values]:
    """As they would come back from a step of the history."""
    found = list(rows.values())
    return plain(found) if _has_dates(rows.model) else found


def by_id(model: type[Model], ids: Sequence[int]) -> dict[int, Values]:
    return {values["id"]: values for values in read(having(model, ids).order_by("pk"))}


def having(model: type[Model], ids: Sequence[int]) -> QuerySet[Any]:
    """The ids are written out: as parameters, they would take longer to prepare than the rows to read."""
    listed = RawSQL(",".join(f"{pk:d}" for pk in ids), ())
    return model._default_manager.filter(pk__in=listed if ids else ())


def plain(value: Any) -> Any:
    return json.loads(json.dumps(value, cls=StorableEncoder))


def as_json(model: type[Model], rows: list[Values]) -> Any:
    """For a `Json` field, which takes ten times as long over it. Only the field knows dates and odd text."""
    with suppress(PydanticSerializationError):
        if rows and not _has_dates(model) and rb"\u0000" not in (encoded := to_json(rows)):
            return Cast(Value(encoded.decode()), JSONField())
    return rows


def update(model: type[Model], before: Sequence[Values], after: Sequence[Values]) -> None:
    """Writes only the columns that differ, so that indexes on the others are left alone."""
    connection = connections[DEFAULT_DB_ALIAS]
    quote = connection.ops.quote_name
    picks = {field: itemgetter(field.attname) for field in model._meta.concrete_fields}
    fields = [field for field, pick in picks.items() if [*map(pick, before)] != [*map(pick, after)]]
    settings = ", ".join(f"{quote(field.column or '')} = %s" for field in fields)
    columns = [_column(field, after) for field in fields]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE id = %s",
            list(zip(*columns, (row["id"] for row in after), strict=True)),
        )


class NewRows:
    """Made ready for the database at once, which can be before it is locked. All have an id, or none has."""

    def __init__(self, model: type[Any], rows: Sequence[Values]) -> None:
        self.model = model
        fields, has_ids = model._meta.concrete_fields, any("id" in row for row in rows[:1])
        self._fields: list[Any] = [field for field in fields if has_ids or not field.primary_key]
        defaults = {field.attname: field.get_default() for field in self._fields}
        self._rows = [defaults | row for row in rows]
        self._parameters = list(zip(*(_column(field, self._rows) for field in self._fields), strict=True))

    def insert(self) -> list[Values]:
        """The rows, with all of their columns."""
        connection = connections[DEFAULT_DB_ALIAS]
        quote = connection.ops.quote_name
        names = ", ".join(quote(field.column) for field in self._fields)
        insert = f"INSERT INTO {quote(self.model._meta.db_table)} ({names}) VALUES "
        one = f"({', '.join(['%s'] * len(self._fields))})"
        size = connection.ops.bulk_batch_size(self._fields, self._parameters) or 1
        ids: list[int] = []
        with connection.cursor() as cursor:
            for start in range(0, len(self._parameters), size):
                some = self._parameters[start : start + size]
                cursor.execute(f"{insert}{', '.join([one] * len(some))} RETURNING id", [*chain(*some)])
                ids += sorted(pk for (pk,) in cursor.fetchall())  # they rise, but may come in any order
        for pk, row in zip(ids, self._rows, strict=True):
            row.setdefault("id", pk)
        return self._rows


def insert_all(model: type[Model], rows: Sequence[Values]) -> None:
    """In chunks, for rows that have no history."""
    chunks = transactions.Chunks()
    for batch in transactions.batches(rows):
        ready = NewRows(model, batch)
        with chunks.next():
            ready.insert()


def _has_dates(model: type[Model]) -> bool:
    return any(isinstance(field, DateField) for field in model._meta.concrete_fields)


def _column(field: Any, rows: Sequence[Values]) -> list[Any]:
    """Neighbours often hold the same, which is then prepared once."""
    prepare, connection, name = field.get_db_prep_save, connections[DEFAULT_DB_ALIAS], field.attname
    column: list[Any] = []
    last, prepared = object(), None
    for row in rows:
        if (value := row[name]) != last:
            last, prepared = value, prepare(value, connection)
        column.append(prepared)
    return column
