"""Reading and writing every corpus format: ten times the intents, utterances and listed values."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench import corpus_files, growth
from bench.figures import Figure
from engine import formats
from engine.formats.writers import WRITERS

INTENTS, UTTERANCES_EACH = 100, 10
ROUNDS = 3

Work = Callable[[], object]


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    corpora = [corpus_files.corpus(count, UTTERANCES_EACH) for count in (INTENTS, 10 * INTENTS)]
    for name, label in formats.LABELS.items():
        small, large = (partial(formats.read_files, corpus_files.MAKERS[name](c).items()) for c in corpora)
        _, receipt = small()
        if receipt.format != name or receipt.utterances < INTENTS * UTTERANCES_EACH:
            raise RuntimeError(f"{label} was not read whole.")
        yield from _compare(f"Reading {label}", small, large)
    for writer in WRITERS.values():
        yield from _compare(f"Writing {writer.label}", *(partial(writer.write, corpus) for corpus in corpora))


def _compare(name: str, small: Work, large: Work) -> Iterator[Figure]:
    """The two take turns and the small one runs ten times, so that noise falls on both alike."""
    rounds = [(_cpu_ms(small, 10), _cpu_ms(large, 1)) for _ in range(ROUNDS)]
    yield growth.figure(f"{name}: time", min(ms for ms, _ in rounds), min(ms for _, ms in rounds), "ms")
    yield growth.figure(f"{name}: memory", growth.peak_mb(small), growth.peak_mb(large), "MB")


def _cpu_ms(work: Work, times: int) -> float:
    started = time.process_time()
    for _ in range(times):
        work()
    return 1000 * (time.process_time() - started) / times
