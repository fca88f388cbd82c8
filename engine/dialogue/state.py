"""What a conversation carries from turn to turn, and its plain JSON form."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.corpus import Intent
from engine.errors import EngineError
from engine.results import Json, Resolved

VERSION = 1
MOST_TASKS = 5
_MOST_COUNTED_INTENTS = 50
_TRANSCRIPT_MESSAGES = 60
_TRANSCRIPT_CHARACTERS = 12_000


class Value(NamedTuple):
    typed: str
    resolved: Resolved


@dataclass(slots=True)
class Task:
    """A request, from its first mention to its reply."""

    intent: str
    values: dict[str, Value] = field(default_factory=dict)  # in the order they were given
    asking: str | None = None  # the slot that the last question was about
    unclear: str | None = None  # an optional slot to ask for once, since what was given for it is no value
    confirming: bool = False  # the last question was "Shall I go ahead?"
    doubtful: bool = False  # its action needs a yes, even if the intent asks for none
    misses: int = 0  # answers to that question that were of no use
    interruptions: int = 0

    @property
    def typed(self) -> dict[str, str]:
        return {name: value.typed for name, value in self.values.items()}

    @property
    def resolved(self) -> dict[str, Resolved]:
        return {name: value.resolved for name, value in self.values.items()}

    def fill(self, values: dict[str, Value]) -> None:
        self.values = {name: value for name, value in self.values.items() if name not in values} | values


class Doubt(NamedTuple):
    """A message that two intents fit about equally."""

    text: str
    intents: tuple[str, ...]


@dataclass(slots=True)
class State:
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    tasks: list[Task] = field(default_factory=list)  # unfinished, the present one first
    finished: Task | None = None  # the one that "actually, make it tomorrow" would change
    doubt: Doubt | None = None
    previous_intent: str | None = None
    remembered: dict[str, Value] = field(default_factory=dict)
    answered: dict[str, int] = field(default_factory=dict)  # how often, by intent
    transcript: list[tuple[str, str]] = field(default_factory=list)

    def remember(self, task: Task, intent: Intent) -> None:
        for slot in intent.slots:
            if slot.remember and slot.name in task.values:
                self.remembered[slot.name] = task.values[slot.name]

    def finish(self, task: Task, intent: Intent) -> None:
        self.previous_intent = intent.name
        if intent.slots or intent.action:  # a "thanks" in between does not stop a correction
            self.finished = Task(intent.name, task.values)

    def count_answer(self, intent: str) -> int:
        """How often the intent was answered before."""
        before = self.answered.pop(intent, 0)
        if len(self.answered) >= _MOST_COUNTED_INTENTS:
            del self.answered[next(iter(self.answered))]
        self.answered[intent] = before + 1
        return before

    def record(self, speaker: str, text: str) -> None:
        self.transcript.append((speaker, text))
        size = sum(len(said) for _, said in self.transcript)
        while len(self.transcript) > _TRANSCRIPT_MESSAGES or size > _TRANSCRIPT_CHARACTERS:
            size -= len(self.transcript.pop(0)[1])


def dump(state: State) -> Json:
    """What has an order is a list, since PostgreSQL's jsonb reorders keys."""
    return {
        "version": VERSION,
        "id": state.id,
        "tasks": [_dump_task(task) for task in state.tasks],
        "finished": _dump_task(state.finished) if state.finished else None,
        "doubt": [state.doubt.text, list(state.doubt.intents)] if state.doubt else None,
        "previous_intent": state.previous_intent,
        "remembered": [[name, *value] for name, value in state.remembered.items()],
        "answered": [list(pair) for pair in state.answered.items()],
        "transcript": [list(line) for line in state.transcript],
    }


def load(stored: Json | None, intent_named: Callable[[str], Intent | None]) -> State:
    """Drops whatever names an intent or a slot that the present model version lacks."""
    if not stored:
        return State()
    try:
        if stored["version"] != VERSION or not re.fullmatch(
            "[0-9a-f]{24}", stored["id"]
        ):  # it names a folder
            raise ValueError
        tasks = (_load_task(task, intent_named) for task in stored["tasks"])
        doubt = Doubt(stored["doubt"][0], tuple(stored["doubt"][1])) if stored["doubt"] else None
        previous = stored["previous_intent"]
        return State(
            id=stored["id"],
            tasks=[task for task in tasks if task],
            finished=_load_task(stored["finished"], intent_named) if stored["finished"] else None,
            doubt=doubt if doubt and all(map(intent_named, doubt.intents)) else None,
            previous_intent=previous if previous and intent_named(previous) else None,
            remembered={name: Value(typed, resolved) for name, typed, resolved in stored["remembered"]},
            answered=dict(stored["answered"]),
            transcript=[(speaker, text) for speaker, text in stored["transcript"]],
        )
    except (LookupError, TypeError, ValueError) as error:
        message = "This conversation's state is damaged or from a later release. Start a new conversation."
        raise EngineError(message, code="bad-state") from error


_TASK_FIELDS = ("intent", "asking", "unclear", "confirming", "doubtful", "misses", "interruptions")


def _dump_task(task: Task) -> Json:
    values = [[name, *value] for name, value in task.values.items()]
    return {name: getattr(task, name) for name in _TASK_FIELDS} | {"values": values}


def _load_task(stored: Any, intent_named: Callable[[str], Intent | None]) -> Task | None:
    task = Task(**{name: stored[name] for name in _TASK_FIELDS})
    if (intent := intent_named(task.intent)) is None:
        return None
    slots = {slot.name for slot in intent.slots}
    task.values = {
        name: Value(typed, resolved) for name, typed, resolved in stored["values"] if name in slots
    }
    if task.asking not in slots:
        task.asking = None
    # A yes must be to the very request that was shown.
    if len(task.values) < len(stored["values"]) or any(
        s.required and s.name not in task.values for s in intent.slots
    ):
        task.confirming = False
    return task
