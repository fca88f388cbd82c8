"""Any model's rows as JSON and back. Django's serializers round times, and save one row at a time."""

import base64
import json
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Field, Model
from django.utils.duration import duration_string

FORMAT = 1
_BATCH = 500

Table = type[Model]


def at(migrations: Iterable[Iterable[str]]) -> list[Table]:
    """The models as those migrations left them, which may be older than the code."""
    state = MigrationLoader(None).project_state([(app, name) for app, name in migrations])
    return list(state.apps.get_models(include_auto_created=True))


def fields(table: Table) -> list["Field[Any, Any]"]:
    return [field for field in table._meta.local_concrete_fields if not field.generated]


def lines(table: Table) -> Iterator[bytes]:
    rows = table._base_manager.order_by("pk").values_list(*(field.attname for field in fields(table)))
    for row in rows.iterator(_BATCH // 5):
        yield json.dumps(row, default=_as_text, ensure_ascii=False).encode() + b"\n"


def insert(table: Table, columns: list[str], lines: Iterable[bytes]) -> None:
    by_column, quote = {field.column: field for field in fields(table)}, connection.ops.quote_name
    ordered = [by_column[column] for column in columns]
    statement = (
        f"INSERT INTO {quote(table._meta.db_table)} ({', '.join(map(quote, columns))})"
        f" VALUES ({', '.join(['%s'] * len(columns))})"
    )
    rows = (
        [
            field.get_db_prep_save(None if value is None else field.to_python(value), connection)
            for field, value in zip(ordered, json.loads(line), strict=True)
        ]
        for line in lines
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(statement, batch)


def last_id(table: Table) -> int:
    """The highest ever given out. Undo brings a deleted row back under its id, so none may be used again."""
    if not isinstance(key := table._meta.pk, AutoField):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table._meta.db_table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)",
                [table._meta.db_table, key.column],
            )
        (last,) = cursor.fetchone() or (0,)
    return int(last or 0)


def set_last_id(table: Table, last: int) -> None:
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [name, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [name, table._meta.pk.column, last]
            )


def _as_text(value: object) -> str:
    match value:
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case timedelta():
            return duration_string(value)
    return str(value)  # times, UUIDs and decimals, which their fields read back
