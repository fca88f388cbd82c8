"""How time and memory grow with ten times the input."""

import gc
import tracemalloc
from collections.abc import Callable

from bench.figures import Figure


def figure(name: str, small: float, large: float, unit: str) -> Figure:
    beside = f"{large:.3g} {unit} against {small:.3g} {unit}"
    return Figure(f"{name}, for ten times the input", large / small, "×", at_most=12, beside=beside)


def peak_mb(work: Callable[[], object]) -> float:
    """Of what Python allocates, which leaves out the inside of native libraries."""
    gc.collect()  # empties the free lists, whose reuse would hide part of a small run
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20
