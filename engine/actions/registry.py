"""The actions that every bot in this process can run."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from engine.actions import files, orders
from engine.actions.base import Action

Function = TypeVar("Function", bound=Callable[..., Any])

_ACTIONS = {
    "create_file": Action(files.create_file),
    "read_file": Action(files.read_file),
    "delete_file": Action(files.delete_file, confirm=True),
    "list_files": Action(files.list_files),
    "look_up_sample_order": Action(orders.look_up_sample_order),
}


def register(
    name: str, *, confirm: bool = False, timeout_seconds: float = 10.0
) -> Callable[[Function], Function]:
    """A decorator that offers a function to authors under `name`."""

    def add(function: Function) -> Function:
        _ACTIONS[name] = (
            function
            if isinstance(function, Action)
            else Action(function, confirm, timeout_seconds=timeout_seconds)
        )
        return function

    return add


def registered() -> Mapping[str, Action]:
    return MappingProxyType(_ACTIONS)
