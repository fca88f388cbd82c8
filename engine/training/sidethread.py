"""A `Sideline` in a thread, for a caller that trains many times and would pay for a process each time."""

import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from typing import Any, Self


class SideThread:
    """Only for work that lets go of the interpreter's lock, as liblinear does."""

    def __init__(self, module: str) -> None:
        self._module = import_module(module)
        self._stack = ExitStack()
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        # Both threads silence warnings, and whichever finished first would end the other's silence.
        self._stack.enter_context(warnings.catch_warnings(action="ignore"))
        self._stack.enter_context(self._thread)
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def start(self, function: str, *arguments: Any) -> None:
        self._work = self._thread.submit(getattr(self._module, function), *arguments)

    def result(self, while_waiting: Callable[[], None]) -> Any:
        while_waiting()
        return self._work.result()
