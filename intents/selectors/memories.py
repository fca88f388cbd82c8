"""Each domain's `Memory`, kept in this process and brought up to date from the history's steps."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.db import connection
from django.db.models import QuerySet

from engine.corpus import Span
from engine.writing.memory import Entry, Memory
from intents.models import Domain, Step, Utterance

# More rows than this are read by a thread, since a keystroke must not wait for them.
QUICK_ROWS = 2_000
_COLUMNS = ("id", "intent_id", "text", "spans", "test_only")


class _Kept:
    def __init__(self, domain: int) -> None:
        self.memory: Memory | None = None
        self.behind = False  # whether the last update had to leave the memory as it was
        self.lock = threading.Lock()
        self._domain = domain
        self._last_step = 0
        self._reading = False

    def update(self) -> None:
        """Call it with the lock held."""
        self.behind = self._reading
        if self.behind or (self.memory and self._replay(self.memory)):
            return
        if not self._rows()[QUICK_ROWS:].exists():
            self.memory, self._last_step = self._read()
        else:
            self.behind = self._reading = True
            threading.Thread(target=self._read_aside, name="memory", daemon=True).start()

    def _replay(self, memory: Memory) -> bool:
        """False if too much has happened since."""
        rows = 0
        for step in self._steps().filter(pk__gt=self._last_step).order_by("pk").iterator(chunk_size=1):
            rows += max(len(step.before), len(step.after))
            if rows > QUICK_ROWS:
                return False
            for row in step.before:
                memory.drop(row["id"])
            for row in step.after:
                _put(memory, *(row[column] for column in _COLUMNS))
            self._last_step = step.pk
        return True

    def _read(self) -> tuple[Memory, int]:
        # The step first: one that lands in between is replayed, which does no harm.
        last_step = self._steps().order_by("-pk").values_list("pk", flat=True).first() or 0
        memory = Memory()
        for row in self._rows().values_list(*_COLUMNS).iterator():
            _put(memory, *row)
        return memory, last_step

    def _read_aside(self) -> None:
        try:
            read = self._read()
            with self.lock:
                self.memory, self._last_step = read
        finally:
            self._reading = False
            connection.close()

    def _rows(self) -> QuerySet[Utterance]:
        return Utterance.objects.filter(domain=self._domain).order_by("intent_id", "pk")

    def _steps(self) -> QuerySet[Step]:
        return Step.objects.filter(change__domain=self._domain, table=Utterance.__name__)


_kept = lru_cache(maxsize=8)(_Kept)
forget = _kept.cache_clear


@contextmanager
def of(domain: Domain) -> Iterator[Memory]:
    """While a large corpus is being read, the memory is the one from before, or empty."""
    kept = _kept(domain.pk)
    with kept.lock:
        kept.update()
        yield kept.memory or Memory()


@contextmanager
def current(domain: Domain) -> Iterator[Memory | None]:
    """None while a large corpus is being read."""
    kept = _kept(domain.pk)
    with kept.lock:
        kept.update()
        yield None if kept.behind else kept.memory


def _put(
    memory: Memory, pk: int, intent: int | None, text: str, spans: list[tuple[int, int, str]], test_only: bool
) -> None:
    memory.put(pk, Entry(intent, text, tuple(Span(*span) for span in spans), test_only))
