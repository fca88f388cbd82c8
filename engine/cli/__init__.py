"""The command line. Commands import what they need when they run, so that each starts fast."""

import atexit
import gc
import os
import sys

import typer

from engine.cli import building, convert, evaluate, serving
from engine.errors import EngineError

app = typer.Typer(
    help="Train and try a chatbot without the studio.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    building.validate,
    convert.convert,
    building.train,
    building.index,
    evaluate.evaluate,
    serving.parse,
    serving.generate,
    serving.ask,
    serving.chat,
    building.demo,
):
    app.command()(command)


def main() -> None:
    # The matrices are small, and idle BLAS threads spin on a core that has other work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and corpora make millions of objects and hardly any garbage.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        app()
    except SystemExit as stop:
        sys.exit(1 if stop.code == 2 else stop.code)  # a wrong option is bad input like any other
    except EngineError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}")
