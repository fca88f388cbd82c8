"""A chat turn's SQL. The ORM builds each statement anew, which takes longer than the bot's own turn."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)


def columns(model: type[Model], alias: str) -> str:
    """What a query must select for `load`."""
    return ", ".join(f"{alias}.{name}" for name in _fields(model))


def fetch(query: str, *parameters: Any) -> Sequence[Any]:
    """The first row, or nothing."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchone() or ()


def load(model: type[M], stored: Sequence[Any]) -> M:
    database, values = connections[DEFAULT_DB_ALIAS], list(stored)
    for place, convert, column in _converters(model):
        values[place] = convert(values[place], column, database)
    return model.from_db(DEFAULT_DB_ALIAS, (), values)


def insert(row: Model) -> None:
    """Like `save`, but without signals."""
    database, (query, fields) = connections[DEFAULT_DB_ALIAS], _insertion(type(row))
    (key,) = fetch(query, *(field.get_db_prep_save(field.pre_save(row, True), database) for field in fields))
    row.pk = row.pk or key
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(model: type[Model], changed: dict[str, Any], condition: str, **operands: Any) -> bool:
    """Whether a row met the condition. Its operands are in order, each named for its field."""
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    query = f"UPDATE {model._meta.db_table} SET {' = %s, '.join(changed)} = %s WHERE {condition}"
    values = (*changed.items(), *operands.items())
    with database.cursor() as cursor:
        cursor.execute(query, [fields[name].get_db_prep_save(value, database) for name, value in values])
        return cursor.rowcount > 0


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _converters(model: type[Model]) -> list[tuple[int, Callable[..., Any], Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    selected = [field.cached_col for field in _fields(model).values()]
    return [
        (place, convert, column)
        for place, column in enumerate(selected)
        for convert in (*database.ops.get_db_converters(column), *column.get_db_converters(database))
    ]


@cache
def _insertion(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = {name: field for name, field in _fields(model).items() if field is not meta.auto_field}
    query = f"INSERT INTO {meta.db_table} ({', '.join(fields)}) VALUES ({', '.join(['%s'] * len(fields))})"
    return f"{query} RETURNING {meta.pk.column}", list(fields.values())
