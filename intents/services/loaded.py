"""Bundles and indexes that a process keeps in memory. Past the cap, the one unused for longest goes."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache, cached
from django.conf import settings
from django.core.files.storage import default_storage

from engine.limits import MB

T = TypeVar("T")

# What an archive takes once loaded, on the safe side: JSON grows, and each ONNX session has its own pools.
GROWTH, OVERHEAD = 4, 16 * MB


class _Entry(NamedTuple):
    value: Any
    size: int


def _room(entry: _Entry) -> int:
    # One bot's bundle and index always fit together: loading them for every turn would use no less.
    return min(entry.size, int(_kept.maxsize) // 2)


_kept: LRUCache[str, _Entry] = LRUCache(settings.CACHE_MB * MB, getsizeof=_room)


def get(archive: str, load: Callable[[str], T]) -> T:
    """`load(archive)`, once however many threads ask. A stored name is never used twice."""
    return _entry(archive, load).value


@cached(_kept, key=lambda archive, load: archive, condition=threading.Condition())
def _entry(archive: str, load: Callable[[str], Any]) -> _Entry:
    value = load(archive)
    try:
        return _Entry(value, GROWTH * default_storage.size(archive) + OVERHEAD)
    except FileNotFoundError:  # replaced just now, so nobody will ask again
        return _Entry(value, int(_kept.maxsize) // 8)
