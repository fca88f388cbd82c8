"""Runs tasks in two processes, so that imports are paid for twice and both cores work."""

import gc
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

from engine.training.run import Report
from engine.training.sideline import Sideline

Task = Callable[[Report], Any]  # must be picklable
Key = TypeVar("Key", bound=Hashable)


def run(tasks: Mapping[Key, Task], report: Report) -> dict[Key, Any]:
    """The processes take turns through the tasks, so like ones should stand together."""
    listed = list(tasks.values())
    mine, theirs = listed[::2], listed[1::2]
    done = [0.0, 0.0]

    def show() -> None:
        report((done[0] * len(mine) + done[1] * len(theirs)) / len(listed))

    def advance(share: float) -> None:
        done[0] = share
        show()

    results: list[Any] = [None] * len(listed)
    with ExitStack() as stack:
        if theirs:
            other = stack.enter_context(Sideline(__name__))
            other.start("in_turn", theirs, report=lambda share: done.__setitem__(1, share))
        results[::2] = in_turn(mine, advance)
        if theirs:
            results[1::2] = other.result(show)
    return dict(zip(tasks, results, strict=True))


def in_turn(tasks: Sequence[Task], report: Report) -> list[Any]:
    results: list[Any] = []
    for task in tasks:
        results.append(task(lambda share: report((len(results) + share) / len(tasks))))
        report(len(results) / len(tasks))
        gc.collect(0)  # a model's caches hold it in a cycle, and a sideline collects nothing by itself
    return results
