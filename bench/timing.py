"""Times calls and whole commands."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import TypeVar

T = TypeVar("T")


def median_ms(call: Callable[[T], object], inputs: Iterable[T]) -> float:
    durations = []
    for one in inputs:
        started = time.perf_counter()
        call(one)
        durations.append(time.perf_counter() - started)
    return 1000 * median(durations)


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak_mb: float  # of its largest process
    output: str


def python(*arguments: object, stdin: Path | None = None) -> Finished:
    """Runs this Python in a new process, start-up included."""
    with Path(stdin or os.devnull).open("rb") as source, TemporaryFile() as out, TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdin=source, stdout=out, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, status
        out.seek(0)
        errors.seek(0)
        if status:
            sys.exit(f"{arguments} failed:\n{errors.read().decode()}")
        return Finished(
            seconds,
            usage.ru_maxrss / (1024 * 1024 if sys.platform == "darwin" else 1024),
            out.read().decode(),
        )
