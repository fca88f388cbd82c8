"""Rate limits. Each web process counts alone, in memory, so a check costs no query and cannot fail."""

import threading
from collections import Counter
from time import time

from intents.errors import TooMany

_lock = threading.Lock()
_minute = 0
_counts: Counter[str] = Counter()


def check(key: str, *, per_minute: int) -> None:
    """Counts one request of `key`, and raises TooMany if this minute has had too many."""
    global _minute
    minute, second = divmod(int(time()), 60)
    with _lock:
        if minute != _minute:
            _minute = minute
            _counts.clear()
        _counts[key] += 1
        if _counts[key] > per_minute:
            raise TooMany(per_minute, seconds=60 - second)


def reset() -> None:
    with _lock:
        _counts.clear()
