"""Serves requests from standard input: a prompt at a terminal, else one JSON object a line in and one out."""

import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import orjson
import typer

from engine import limits
from engine.cli.progress import say
from engine.errors import EngineError
from engine.results import Json

T = TypeVar("T")
_LONGEST_LINE_BYTES = limits.MB
_KINDS: dict[type, str] = {str: "text", dict: "an object"}


def field(request: Json, name: str, kind: type[T], default: T | None = None) -> T:
    value: Any = default if request.get(name) is None else request[name]
    if not isinstance(value, kind):
        raise EngineError(f"{name!r} is missing or is not {_KINDS[kind]}.", code="bad-request")
    return value


def serve(
    answer: Callable[[list[Json]], list[Json]],
    *,
    label: str,
    show: Callable[[str], str],
    together: bool = False,
) -> None:
    """With `together`, piped lines that have already arrived are answered in one call."""
    if sys.stdin.isatty():
        _prompt(label, show)
    else:
        _pipe(answer, together)


def _prompt(label: str, answer: Callable[[str], str]) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` line editing and history)
    say("Ctrl-D ends.")
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            if typed := input(f"{label}> ").strip():
                try:
                    print(answer(typed))
                except EngineError as error:
                    say(f"Error: {error}")
    print()


def _pipe(answer: Callable[[list[Json]], list[Json]], together: bool) -> None:
    """A bad line gets `{"error": ...}` in its place and makes the status 1; the others are answered."""
    number, failed = 0, False
    for lines in _arrivals():
        numbered = [(n, line) for n, line in enumerate(lines, number + 1) if line.strip()]
        number += len(lines)
        answers = None
        if together:
            with suppress(EngineError):  # then each line is tried alone, to find the bad one
                answers = answer([_request(line) for _, line in numbered])
        if answers is not None:
            _write(answers)
            continue
        for at, line in numbered:
            try:
                _write(answer([_request(line)]))
            except EngineError as error:
                say(f"Error: line {at}: {error}")
                _write([{"error": str(error)}])
                failed = True
    raise typer.Exit(1 if failed else 0)


def _write(answers: list[Json]) -> None:
    sys.stdout.buffer.write(b"".join(orjson.dumps(a, option=orjson.OPT_APPEND_NEWLINE) for a in answers))
    sys.stdout.buffer.flush()


def _arrivals() -> Iterator[list[bytes]]:
    """The whole lines that are ready, without waiting for more: the sender may await an answer."""
    rest = b""
    while chunk := sys.stdin.buffer.read1(limits.MB):  # type: ignore[union-attr]
        *lines, rest = (rest + chunk).split(b"\n")
        yield lines
        if len(rest) > _LONGEST_LINE_BYTES:
            raise EngineError("A line is longer than the limit of 1 MB.", code="line-too-long")
    yield [rest]


def _request(line: bytes) -> Json:
    try:
        request = orjson.loads(line.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise EngineError(
            f"Not JSON in UTF-8 ({error.msg}). Send one JSON object a line.", "bad-json"
        ) from error
    if not isinstance(request, dict):
        raise EngineError('Not a JSON object. Send one a line, such as {"text": "hello"}.', code="bad-json")
    return request
