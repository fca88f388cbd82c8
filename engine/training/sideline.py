"""Runs a function in a process of its own, so that a second core can work.

Not multiprocessing: forking after importing torch hangs, and spawning imports the caller's script again.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from importlib import import_module
from typing import Any, Self

from engine.errors import TrainingError


class Sideline:
    """Starts importing `module` at once, while the caller prepares the work. Ends with its caller."""

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({module!r})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the caller
        )
        self._outcome: tuple[str, Any] = ("died", None)
        self._talker: threading.Thread | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        if self._talker:
            self._talker.join()
        with contextlib.suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    def start(self, function: str, *arguments: Any, report: Callable[[float], None] | None = None) -> None:
        """With `report`, the function gets one more argument, which passes its progress on to it."""
        request = pickle.dumps((function, arguments, report is not None))
        self._talker = threading.Thread(target=self._talk, args=(request, report), daemon=True)
        self._talker.start()

    def result(self, while_waiting: Callable[[], None] = lambda: None) -> Any:
        assert self._talker is not None
        while self._talker.is_alive():
            self._talker.join(0.1)
            while_waiting()
        kind, value = self._outcome
        if kind == "returned":
            return value
        if kind == "raised":
            raise value
        raise TrainingError(
            "A training process was stopped, perhaps for lack of memory.", code="process-died"
        )

    def _talk(self, request: bytes, report: Callable[[float], None] | None) -> None:
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # it died
            self._process.stdin.write(request)
            self._process.stdin.flush()
            while (message := pickle.load(self._process.stdout))[0] == "progress":
                assert report is not None
                report(message[1])
            self._outcome = message


def serve(module_name: str) -> None:
    """The other process's side."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(kind: str, value: Any) -> None:
        pickle.dump((kind, value), answers)
        answers.flush()

    def end_with_caller() -> None:
        sys.stdin.buffer.read()
        os._exit(1)

    gc.disable()  # the process is short-lived, and imports are quicker without it
    module = import_module(module_name)
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the caller died
        function, arguments, reports = pickle.load(sys.stdin.buffer)
        threading.Thread(target=end_with_caller, daemon=True).start()
        if reports:
            arguments = (*arguments, lambda done: send("progress", done))
        try:
            send("returned", getattr(module, function)(*arguments))
        except Exception as error:
            error.add_note(traceback.format_exc())
            send("raised", error)
    os._exit(0)  # tearing down torch takes longer than some of the work
