"""A `Sideline` without a process, for a caller that trains many times and keeps both cores busy itself."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Self


class Inline:
    def __init__(self, module: str) -> None:
        self._module = import_module(module)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def start(self, function: str, *arguments: Any) -> None:
        self._result = getattr(self._module, function)(*arguments)

    def result(self, while_waiting: Callable[[], None]) -> Any:
        return self._result
