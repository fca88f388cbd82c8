"""Rasa's marks in an example: `[text](entity)`, `[text](entity:value)` and `[text]{"entity": …}`."""

import re
from typing import Any, NamedTuple

import orjson

_MARK = re.compile(r"\[([^\[\]]+)\](?:\(([^:()]+)(?::([^()]+))?\)|(\{[^{}]+\})|\[\s*(\{[^{}]+\})[^\[\]]*\])")
SEVERAL = re.compile(r"\]\[\s*\{[^{}]+\}\s*,\s*\{")
BROKEN = re.compile(r"""\] *\{ *["'“]entity""")


class Mark(NamedTuple):
    start: int
    end: int
    entity: str
    role: str = ""
    value: str = ""  # its canonical name, if it has one
    group: str = ""


def mark(start: int, end: int, fields: dict[str, Any]) -> Mark:
    return Mark(start, end, *(str(fields.get(key) or "").strip() for key in Mark._fields[2:]))


def read(example: str) -> tuple[str, list[Mark]]:
    """A mark that cannot be understood stays in the text. Of several entities, the first is taken."""
    if "[" not in example:
        return example, []
    texts: list[str] = []
    found, position, length = [], 0, 0
    for match in _MARK.finditer(example):
        try:
            fields = (
                {"entity": match[2], "value": match[3]} if match[2] else orjson.loads(match[4] or match[5])
            )
        except orjson.JSONDecodeError:
            continue
        length += match.start() - position
        found.append(mark(length, length + len(match[1]), fields))
        texts += example[position : match.start()], match[1]
        length, position = length + len(match[1]), match.end()
    return "".join(texts) + example[position:], found


def write(text: str, found: list[Mark]) -> str:
    pieces, position = [], 0
    for start, end, entity, role, *_ in found:
        if role or re.search(r"[:()]", entity):
            label = orjson.dumps({"entity": entity} | ({"role": role} if role else {})).decode()
        else:
            label = f"({entity})"
        pieces.append(f"{text[position:start]}[{text[start:end]}]{label}")
        position = end
    return "".join(pieces) + text[position:]
