"""Merges the progress of parts that train side by side into one figure."""

import time
from collections.abc import Callable, Sequence

from engine.results import Progress
from engine.training.run import Report

_INTERVAL_SECONDS = 0.1
_STARTED, _TRAINED = 0.03, 0.95  # the rest is reading the corpus and writing the bundle


class Tracker:
    def __init__(self, parts: Sequence[str], report: Callable[[Progress], None]) -> None:
        self._done = dict.fromkeys(parts, 0.0)
        self._report = report
        self._shown_at = 0.0
        self.show()

    def recorder(self, part: str) -> Report:
        """For another thread: it only records, so that the caller's `report` stays on the caller's thread."""
        return lambda done: self._done.__setitem__(part, done)

    def reporter(self, part: str) -> Report:
        def record_and_show(done: float) -> None:
            self._done[part] = done
            self.show()

        return record_and_show

    def show(self) -> None:
        if time.monotonic() - self._shown_at >= _INTERVAL_SECONDS:
            self.note("")

    def note(self, text: str) -> None:
        self._shown_at = time.monotonic()
        done = sum(self._done.values()) / len(self._done) if self._done else 1.0
        busy = " and the ".join(part for part, share in self._done.items() if share < 0.99)
        stage = f"Training the {busy}" if busy else "Writing the model"
        self._report(Progress(stage, _STARTED + done * (_TRAINED - _STARTED), text))
