"""Run an action so that nothing it does can take the conversation down."""

import inspect
import logging
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from engine import limits
from engine.actions.base import Action, ActionError, Conversation

# A thread cannot be stopped, so an action that keeps hanging is refused before it uses them all up.
_MOST_OVERDUE = 16
_overdue: Counter[str] = Counter()
_lock = threading.Lock()
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Result:
    succeeded: bool
    values: dict[str, str] = field(default_factory=dict)
    timed_out: bool = False  # it may yet succeed


def run(name: str, action: Action | None, conversation: Conversation) -> Result:
    if action is None:
        _log.error("The intent %r names the action %r, which is not registered.", conversation.intent, name)
        return Result(False)
    if _overdue[name] >= _MOST_OVERDUE:
        _log.error("The action %r was not run: %d earlier calls still hang.", name, _MOST_OVERDUE)
        return Result(False)
    future: Future[Result] = Future()
    # A daemon, so that a hanging action cannot keep the process alive.
    threading.Thread(target=lambda: future.set_result(_call(name, action, conversation)), daemon=True).start()
    try:
        return future.result(action.timeout_seconds)
    except TimeoutError:
        _log.error("The action %r did not finish within %g seconds.", name, action.timeout_seconds)
        _count_overdue(name, 1)
        future.add_done_callback(lambda _: _count_overdue(name, -1))
        return Result(False, timed_out=True)


def _count_overdue(name: str, change: int) -> None:
    with _lock:
        _overdue[name] += change


def _call(name: str, action: Action, conversation: Conversation) -> Result:
    try:
        returned = action.function(**_arguments(action.function, conversation))
        if inspect.iscoroutine(returned):
            import asyncio

            returned = asyncio.run(returned)
        results = returned if isinstance(returned, Mapping) else {"result": returned}
        return Result(True, {str(key): said(value) for key, value in results.items() if value is not None})
    except ActionError as error:
        return Result(
            False, {"reason": said(error)} if str(error) else {}, isinstance(error.__cause__, TimeoutError)
        )
    except BaseException:  # even sys.exit()
        _log.exception("The action %r failed.", name)
        return Result(False)


def _arguments(function: Callable[..., Any], conversation: Conversation) -> dict[str, Any]:
    """A parameter whose slot is empty keeps its default, or else gets None."""
    arguments: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            arguments = {**conversation.slots, **arguments}
        elif name == "conversation":
            arguments[name] = conversation
        elif name in conversation.slots or (
            parameter.default is parameter.empty and parameter.kind is not parameter.VAR_POSITIONAL
        ):
            arguments[name] = conversation.slots.get(name)
    return arguments


def said(value: Any) -> str:
    """A JSON value as a reply says it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    text = ", ".join(map(said, value)) if isinstance(value, list | tuple) else str(value)
    return text if len(text) <= limits.REPLY_CHARACTERS else f"{text[: limits.REPLY_CHARACTERS - 1]}…"
