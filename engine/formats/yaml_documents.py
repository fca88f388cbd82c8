"""YAML as plain lists, dicts and text: `no`, `007` and `10:30` stay as written, and no tag is obeyed."""

from dataclasses import dataclass
from typing import Any

import yaml

from engine import limits
from engine.errors import FormatError
from engine.formats.file import File

_OPENING = {yaml.SequenceStartEvent: list, yaml.MappingStartEvent: dict}
_TOO_DEEP = f"Data is nested deeper than the limit of {limits.NESTING}. Remove the nested data."


@dataclass(slots=True)
class _Open:
    kind: type
    anchor: str | None
    start: int  # the size of all before it
    items: list[Any]


def load(file: File) -> list[Any]:
    """Built from the parser's events, so that a limit stops it before the rest is read."""
    stack = [_Open(list, None, 0, [])]
    anchors: dict[str | None, tuple[Any, int]] = {}
    size = aliased = 0  # in characters, with aliases written out
    for event in _events(file):
        kind, start = type(event), size
        value: Any
        if kind is yaml.ScalarEvent:
            value = event.value.replace("\0", "\ufffd") if event.value or event.style else None
            anchor, size = event.anchor, size + len(event.value) + 1
        elif kind in _OPENING:
            stack.append(_Open(_OPENING[kind], event.anchor, size, []))
            size += 1
            if len(stack) > limits.NESTING + 1:
                raise _refusal(file, event.start_mark, _TOO_DEEP, "too-deep")
            continue
        elif kind is yaml.SequenceEndEvent or kind is yaml.MappingEndEvent:
            closed = stack.pop()
            value = closed.items if closed.kind is list else _mapping(closed.items)
            anchor, start = closed.anchor, closed.start
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                why = f"*{event.anchor} refers to nothing. Put quotes around text that starts with a star."
                raise _refusal(file, event.start_mark, why, "not-yaml")
            value, repeated = anchors[event.anchor]
            anchor, size, aliased = None, size + repeated, aliased + repeated
            if aliased > limits.YAML_ALIASED_CHARACTERS:
                why = (
                    f"Aliases repeat more than the limit of {limits.YAML_ALIASED_CHARACTERS:,} characters. "
                    "Write the data out once."
                )
                raise _refusal(file, event.start_mark, why, "too-large")
        else:
            continue
        if anchor:
            anchors[anchor] = value, size - start
        stack[-1].items.append(value)
    return [document for document in stack[0].items if document is not None]


def _events(file: File) -> Any:
    try:
        yield from yaml.parse(file.text, Loader=yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # libyaml scans ahead, and may meet its own limit first
            raise _refusal(file, error.problem_mark, _TOO_DEEP, "too-deep") from error
        why = f"This is not valid YAML ({error.problem}). Check the indentation (no tabs) and quotes there."
        line = error.problem_mark.line if error.problem_mark else 0
        if "\xa0" in "".join(file.text.split("\n", line + 1)[max(line - 1, 0) : line + 1]):
            why += " That line or the one before has a no-break space, as copied text often has. Retype it."
        raise _refusal(file, error.problem_mark, why, "not-yaml") from error
    except yaml.YAMLError as error:
        why = f"{file.name} has a control character, which YAML does not allow. Remove it."
        raise FormatError(why, code="not-yaml") from error


def _mapping(items: list[Any]) -> dict[str, Any]:
    """A key that is repeated, as when files were pasted together, keeps all that it was given."""
    mapping: dict[str, Any] = {}
    inherited: dict[str, Any] = {}
    repeated: dict[str, Any] = {}  # copies, since an alias may share the first value
    for key, value in zip(map(str, items[::2]), items[1::2], strict=True):
        if key == "<<":
            for parent in value if type(value) is list else [value]:
                inherited = parent | inherited if type(parent) is dict else inherited
        elif type(value) in (list, dict) and type(mapping.get(key)) is type(value):
            if mapping[key] is not repeated.get(key):
                mapping[key] = repeated[key] = mapping[key].copy()
            (mapping[key].extend if type(value) is list else mapping[key].update)(value)
        else:
            mapping[key] = value
    return inherited | mapping


def _refusal(file: File, mark: Any, why: str, code: str) -> FormatError:
    return FormatError(f"{file.name}, line {mark.line + 1}, column {mark.column + 1}: {why}", code=code)
