"""The child process that does heavy work, and the worker's handle on it. No Django here.

The child leads a process group, so that it and whatever it starts end together: when the worker says so,
and when the worker's end of their pipe closes because it died.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Any, NamedTuple

from engine.errors import EngineError
from engine.results import Progress
from intents.processes import child_environment
from intents.worker.failures import explain

# Loaded while idle. Once there is an order, the engine imports only what that needs.
_SLOW_IMPORTS = ("engine.formats", "engine.training.parser.fitting", "engine.training.generator.part")


class Order(NamedTuple):
    function: str  # "module:name"
    arguments: dict[str, Any]


class Outcome(NamedTuple):
    result: Any = None
    error: str = ""
    code: str = ""


class Child:
    def __init__(self) -> None:
        self.pipe, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-c", f"from {__name__} import serve; serve({theirs.fileno()})"],
                env=child_environment(),
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def receive(self, timeout_seconds: float) -> Progress | Outcome | None:
        """None if there is no news yet. EOFError if the child died."""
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
        child.pipe.send(order)
        yield child
    finally:
        child.end()


def serve(descriptor: int) -> None:
    """The child's side."""
    pipe = Connection(descriptor)
    orders: list[Order] = []
    ordered, sending = threading.Event(), threading.Lock()

    def listen() -> None:
        try:
            with suppress(EOFError, OSError):
                orders.append(pipe.recv())
                ordered.set()
                pipe.poll(None)
        finally:
            os.killpg(0, signal.SIGKILL)

    def send(message: Progress | Outcome) -> None:
        with sending:
            pipe.send(message)

    threading.Thread(target=listen, daemon=True).start()
    for module in _SLOW_IMPORTS:
        if not ordered.is_set():
            import_module(module)
    ordered.wait()
    try:
        send(Outcome(resolve_name(orders[0].function)(**orders[0].arguments, report=send)))
    except EngineError as error:
        send(Outcome(error=str(error), code=error.code))
    except Exception as error:
        from intents import logs

        print(logs.trace(error), file=sys.stderr)
        send(Outcome(error=explain(error), code="crashed"))
