"""The child process that trains, and the worker's handle on it. No Django here, and torch only in the child.

The child leads a process group, so that it and whatever it starts end together: when the worker says so,
and when the worker's end of their pipe closes because it died.
"""

import os
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from engine.errors import EngineError
from engine.results import Json, Progress
from intents.processes import child_environment

# Loaded while idle. Once there is an order, the engine imports only what that needs.
_SLOW_IMPORTS = ("engine.training.parser.fitting", "engine.training.generator.part")

Failure = tuple[str, str]  # an EngineError's message and code


class Order(NamedTuple):
    corpus: bytes  # nlg_intents.json
    options: Json
    out: Path
    reuse: Path | None
    checkpoints: Path


class Child:
    def __init__(self) -> None:
        self.pipe, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-m", __name__, str(theirs.fileno())],
                env=child_environment(),
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def receive(self, timeout_seconds: float) -> Progress | Json | Failure | None:
        """Progress, the manifest, why it failed, or nothing yet. EOFError if the child died."""
        if self.pipe.poll(timeout_seconds):
            return self.pipe.recv()
        if self.process.poll() is not None and not self.pipe.poll():
            raise EOFError
        return None

    def end(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.pipe.close()


_ready: list[Child] = []


def keep_one_ready() -> None:
    """Importing torch takes seconds. A child that has done so in advance starts training at once."""
    if not _ready:
        _ready.append(Child())


@contextmanager
def start(order: Order) -> Iterator[Child]:
    if _ready and _ready[0].process.poll() is not None:
        _ready.pop().end()
    child = _ready.pop() if _ready else Child()
    try:
        child.pipe.send(tuple(order))
        yield child
    finally:
        child.end()


def _serve(pipe: Connection) -> None:
    orders: list[Order] = []
    ordered = threading.Event()

    def listen() -> None:
        with suppress(EOFError, OSError):
            orders.append(Order(*pipe.recv()))
            ordered.set()
            pipe.poll(None)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=listen, daemon=True).start()

    from engine import formats
    from engine.options import TrainingOptions
    from engine.training import train

    sending = threading.Lock()

    def send(message: Progress | Json | Failure) -> None:
        with sending:
            pipe.send(message)

    for module in _SLOW_IMPORTS:
        if not ordered.is_set():
            import_module(module)
    ordered.wait()
    order = orders[0]
    try:
        corpus, _ = formats.read(order.corpus, filename="nlg_intents.json")
        options = TrainingOptions(**order.options)
        send(
            train(
                corpus,
                order.out,
                options=options,
                reuse=order.reuse,
                checkpoints=order.checkpoints,
                report=send,
            )
        )
    except EngineError as error:
        send((str(error), error.code))
    except Exception as error:
        traceback.print_exc()
        send((f"Training failed with {type(error).__name__}: {error}", "crashed"))


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
