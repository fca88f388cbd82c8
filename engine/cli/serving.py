"""The commands that serve a bundle."""

import re
from datetime import datetime
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import orjson
from typer import Argument, Option

from engine.cli import lines
from engine.errors import EngineError
from engine.results import Json, Turn

if TYPE_CHECKING:
    from engine.bot import Bot

Folder = Annotated[Path, Argument(metavar="DIR", help="A bundle.")]


def parse(folder: Folder) -> None:
    """Find each text's intent and slots. Piped: {"text": ...}."""
    bot = _load(folder)

    def answer(requests: list[Json]) -> list[Json]:
        return [found.to_json() for found in bot.parse_many([lines.field(r, "text", str) for r in requests])]

    def show(text: str) -> str:
        found = bot.parse(text)
        slots = "".join(f"\n  {slot.name} = {slot.resolved}" for slot in found.slots)
        return f"{found.intent} {found.confidence:.0%}{'' if found.in_scope else ' (declined)'}{slots}"

    lines.serve(answer, label="text", show=show, together=True)


def generate(
    folder: Folder,
    temperature: Annotated[float, Option(min=0, max=5, help="Above 0, sample instead of searching.")] = 0.0,
    beam: Annotated[int, Option(min=1, max=50, help="The search's width; 1 is greedy.")] = 5,
    seed: Annotated[int, Option(min=0, help="For sampling.")] = 0,
) -> None:
    """Word a reply. Piped: {"intent": ..., "slots": {...}}. At the prompt: intent slot=value ..."""
    bot, seeds = _load(folder), count(seed)

    def answer(request: Json) -> Json:
        return bot.generate(
            lines.field(request, "intent", str),
            lines.field(request, "slots", dict, {}),
            previous_intent=lines.field(lines.field(request, "context", dict, {}), "previous_intent", str, "")
            or None,
            temperature=temperature,
            beam=beam,
            seed=next(seeds),
        ).to_json()

    def show(typed: str) -> str:
        intent, *pairs = re.split(r"\s+(?=[^\s=]+=)", typed)
        return answer({"intent": intent, "slots": dict(pair.split("=", 1) for pair in pairs)})["text"]

    lines.serve(lambda requests: list(map(answer, requests)), label="intent slot=value", show=show)


def ask(folder: Folder) -> None:
    """Answer from the documents. Piped: {"question": ...}."""
    bot = _load(folder)

    def answer(requests: list[Json]) -> list[Json]:
        return [bot.ask(lines.field(request, "question", str)).to_json() for request in requests]

    def show(question: str) -> str:
        found = bot.ask(question)
        if found.passage is None or not found.answered:
            return "The documents do not say."
        return f"{found.passage.text}\n  ({found.passage.source})"

    lines.serve(answer, label="question", show=show)


def chat(
    folder: Folder,
    today: Annotated[
        datetime | None, Option(formats=["%Y-%m-%d"], help="The day that dates count from.")
    ] = None,
    actions: Annotated[
        list[str] | None, Option(metavar="MODULE", help="A module that registers actions.")
    ] = None,
) -> None:
    """Hold a conversation. Piped: {"text": ..., "conversation": any id}."""
    for module in actions or ():
        try:
            import_module(module)
        except ImportError as error:
            raise EngineError(f"The actions in {module} cannot be imported: {error}.", "no-module") from error
    bot = _load(folder, today=today.date() if today else None)
    states: dict[bytes, Json] = {}

    def respond(text: str, conversation: Any = None) -> Turn:
        key = orjson.dumps(conversation)
        turn = bot.respond(states.get(key), text)
        states[key] = turn.state
        return turn

    def answer(requests: list[Json]) -> list[Json]:
        return [respond(lines.field(r, "text", str), r.get("conversation")).to_json() for r in requests]

    def show(text: str) -> str:
        turn = respond(text)
        cited = [
            f"  ({p.title})" if turn.kind == "document" else f"  {p.text} ({p.title})" for p in turn.passages
        ]
        buttons = ["  " + " ".join(f"[{button}]" for button in turn.buttons)] if turn.buttons else []
        return "\n".join([turn.reply, *cited, *buttons])

    lines.serve(answer, label="you", show=show)


def _load(folder: Path, **options: Any) -> "Bot":
    from engine.bot import Bot

    return Bot.load(folder, **options)
