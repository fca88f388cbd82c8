import pkgutil
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bench import suites

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]


def main(
    only: Annotated[list[str] | None, typer.Argument(help=f"Of: {', '.join(SUITES)}.")] = None,
    sets: Annotated[Path, typer.Option(help="The benchmark sets.", exists=True)] = Path("../shared/bench"),
) -> None:
    """Measure quality, speed and memory, and print Markdown tables."""
    if unknown := set(only or ()) - set(SUITES):
        raise typer.BadParameter(f"No suite is named {unknown.pop()}. Choose from: {', '.join(SUITES)}.")
    for name in only or SUITES:
        print(f"\n## {name}\n\n| Figure | Measured | Target | Beside |\n|---|---|---|---|", flush=True)
        with TemporaryDirectory() as scratch:
            for figure in import_module(f"bench.suites.{name}").run(sets.resolve(), Path(scratch)):
                print(figure.row(), flush=True)


typer.run(main)
