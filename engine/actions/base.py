"""What an action is, and what it is told."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.corpus import Slot
from engine.results import Json, Resolved


class ActionError(Exception):
    """Raised by an action to fail. Its message is for the user: a full sentence, which fills `{reason}`."""


@dataclass(frozen=True, slots=True)
class Conversation:
    """Given to an action that has a parameter named `conversation`."""

    id: str
    intent: str
    slots: Mapping[str, Resolved]
    transcript: tuple[tuple[str, str], ...]  # ("user" or "bot", text), ending with the present message
    workspaces: Path | None = None

    def to_json(self) -> Json:
        return {"conversation": self.id, "intent": self.intent, "slots": dict(self.slots)}


@dataclass(frozen=True, slots=True)
class Action:
    """A function whose parameters are filled from slots by name, and whose results fill the reply."""

    function: Callable[..., Any]
    confirm: bool = False  # always ask first, whatever the intent says
    asks: tuple[Slot, ...] = ()  # asked for if the intent has no required slot of its own
    timeout_seconds: float = 10.0

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)
