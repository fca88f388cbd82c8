"""SQLite has one lock for all writers, so long work must be many short transactions, or hold no lock."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any, TypeVar

from django.db import connection, models, transaction
from django.db.models import QuerySet

T = TypeVar("T")

BATCH_ROWS = 2_000  # work on fewer rows is always one transaction
CHUNK_SECONDS = 0.25
LONGEST_SQLITE_POLL_SECONDS = 0.11


class Chunks:
    """The transactions of one long piece of work, with room for other writers between them."""

    def __init__(self, begin: Callable[[], AbstractContextManager[object]] = transaction.atomic) -> None:
        self._transaction, self._open = begin, ExitStack()
        self._rows, self._began, self._free_until = 0, 0.0, 0.0

    @contextmanager
    def next(self) -> Iterator[None]:
        """One transaction, unless `pause` splits it."""
        with self._open:
            self._begin()
            yield
            self._commit()

    def pause(self, rows: int) -> None:
        """After work on so many rows. It may commit, and others may write before it returns."""
        self._rows += rows
        if self._rows >= BATCH_ROWS and time.monotonic() - self._began >= CHUNK_SECONDS:
            self._commit()
            self._begin()

    def _begin(self) -> None:
        # SQLite's waiting writers do not queue but poll, so its lock must be free for as long as they sleep.
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(0.0, self._free_until - time.monotonic()))
        self._open.enter_context(self._transaction())
        self._rows, self._began = 0, time.monotonic()

    def _commit(self) -> None:
        self._open.close()
        ended = time.monotonic()
        self._free_until = ended + min(ended - self._began, LONGEST_SQLITE_POLL_SECONDS)


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH_ROWS] for start in range(0, len(items), BATCH_ROWS))


def erase(rows: QuerySet[Any]) -> None:
    """`rows.delete()` in chunks. What a row owns goes before it, so work that is cut short can be redone."""
    chunks = Chunks()
    with chunks.next():
        _erase(rows, chunks)


def _erase(rows: QuerySet[Any], chunks: Chunks) -> None:
    model = rows.model
    weight = getattr(model, "WEIGHT", 1)
    while ids := list(rows.order_by().values_list("pk", flat=True)[: max(BATCH_ROWS // weight, 1)]):
        for relation in model._meta.get_fields(include_hidden=True):
            if getattr(relation, "on_delete", None) is models.CASCADE:
                owned = relation.related_model._base_manager.filter(**{f"{relation.field.name}__in": ids})
                _erase(owned, chunks)
        model._base_manager.filter(pk__in=ids).only("pk").delete()
        chunks.pause(len(ids) * weight)


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read in the block sees the same database, and takes no writer's lock."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
