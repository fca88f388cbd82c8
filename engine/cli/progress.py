"""A progress bar and messages, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.results import Progress


def say(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def bar(first_stage: str) -> Iterator[Callable[[Progress], None]]:
    """Away from a terminal, a line for each tenth of the work."""
    if sys.stderr.isatty():
        from rich import progress as rich
        from rich.console import Console

        columns = (rich.TextColumn("{task.description}"), rich.BarColumn(), rich.TaskProgressColumn())
        with rich.Progress(
            *columns, rich.TimeElapsedColumn(), console=Console(stderr=True), transient=True
        ) as live:
            task = live.add_task(first_stage, total=1)

            def draw(progress: Progress) -> None:
                live.update(task, description=progress.stage, completed=progress.fraction)
                if progress.note:
                    live.console.print(progress.note, markup=False, highlight=False)

            yield draw
        return

    shown = -1

    def print_line(progress: Progress) -> None:
        nonlocal shown
        if progress.note:
            say(progress.note)
        elif (tenth := int(progress.fraction * 10)) > shown:
            shown = tenth
            say(f"[{'#' * tenth:<10}] {progress.fraction:4.0%} {progress.stage}")

    yield print_line
