"""Times calls and whole commands."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeVar

T = TypeVar("T")

# A process starts out with its parent's peak memory, so a small one goes between.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - started} {usage.ru_maxrss}", file=sys.stderr)
sys.exit(status != 0)
"""


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median_ms(call: Callable[[T], object], inputs: Iterable[T]) -> float:
    return 1000 * median(seconds(partial(call, one)) for one in inputs)


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak_mb: float  # of its largest process
    output: str


def python(*arguments: object, stdin: Path | None = None) -> Finished:
    """Runs this Python in a new process, start-up included."""
    with Path(stdin or os.devnull).open("rb") as source:
        command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
        done = subprocess.run(command, stdin=source, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{arguments} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stderr.splitlines()[-1].split())
    return Finished(seconds, peak / (1024 * 1024 if sys.platform == "darwin" else 1024), done.stdout)


def fastest(*arguments: object, stdin: Path | None = None, runs: int = 3) -> Finished:
    return min((python(*arguments, stdin=stdin) for _ in range(runs)), key=lambda run: run.seconds)
