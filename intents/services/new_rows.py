"""Many new rows under a change. The work is done before the database is locked, so that editors go on."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from intents import history
from intents.models import Row


class NewRows:
    """Rows given by column. `bulk_create` would prepare them under the lock, which takes most of its time."""

    def __init__(self, model: type[Row], rows: Sequence[history.Values]) -> None:
        self._model, self._connection = model, connections[DEFAULT_DB_ALIAS]
        self._fields: list[Any] = [field for field in model._meta.concrete_fields if not field.primary_key]
        defaults = {field.attname: field.get_default() for field in self._fields}
        self._rows = [defaults | row for row in rows]
        columns = [self._column(field, defaults[field.attname]) for field in self._fields]
        self._parameters = list(zip(*columns, strict=True))

    def save(self, change: history.Recorder) -> None:
        quote = self._connection.ops.quote_name
        names = ", ".join(quote(field.column) for field in self._fields)
        insert = f"INSERT INTO {quote(self._model._meta.db_table)} ({names}) VALUES "
        one = f"({', '.join(['%s'] * len(self._fields))})"
        size = self._connection.ops.bulk_batch_size(self._fields, self._parameters)
        ids: list[int] = []
        with self._connection.cursor() as cursor:
            for start in range(0, len(self._parameters), size):
                some = self._parameters[start : start + size]
                cursor.execute(f"{insert}{', '.join([one] * len(some))} RETURNING id", [*chain(*some)])
                ids += sorted(pk for (pk,) in cursor.fetchall())  # they rise, but may come in any order
        for pk, row in zip(ids, self._rows, strict=True):
            row["id"] = pk
        change.note_added(self._model, self._rows)

    def _column(self, field: Any, default: Any) -> list[Any]:
        prepare, connection = field.get_db_prep_save, self._connection
        usual = prepare(default, connection)
        values = (row[field.attname] for row in self._rows)
        return [usual if value == default else prepare(value, connection) for value in values]
