"""A corpus file as every reader sees it: within the limits, in UTF-8, with only storable characters."""

import re
from functools import cached_property
from itertools import accumulate
from typing import Any

import orjson

from engine import limits
from engine.errors import EngineError, FormatError
from engine.formats.receipt import Problem
from engine.text.decoding import decode

# JSON can spell two things that no database stores: NUL, and half of a surrogate pair.
_SUSPECT_ESCAPE = re.compile(rb"\\u(?:0000|[dD][89a-fA-F])")
_ESCAPE = re.compile(rb"\\(?:\\|ud[89ab]\w\w\\ud[c-f]\w\w|(u0000|ud[89a-f]\w\w))", re.IGNORECASE)
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # as signed bytes: one deeper, one shallower
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_JSON_START = re.compile(rb'\s*[\[{]\s*[{"]')
_RECORD_A_LINE = re.compile(rb"\{[^\r\n]*\}\s*\n\{")
_UNSTORABLE = "A NUL or half of a character cannot be stored, and became '\ufffd'. Retype it."
_HEAD_BYTES = 64 * 1024
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def require_size(name: str, size: int) -> None:
    if size > limits.CORPUS_BYTES:
        raise FormatError(
            f"{name} is larger than the limit of {limits.CORPUS_BYTES // limits.MB} MB. "
            "Split it into smaller files.",
            code="too-large",
        )


class File:
    def __init__(self, data: bytes, name: str, language: str) -> None:
        self.data = data
        self.name = name
        self.place = ""  # its name, where the receipt has several files to tell apart
        self.is_named_as_table = name.lower().endswith((".csv", ".tsv", ".tab"))
        self.is_named_as_prose = name.lower().endswith(".md")  # which may show YAML or a table
        self.language = language
        self.altered: list[Problem] = []
        require_size(name, len(data))

    def at(self, where: str) -> str:
        return f"{self.place}, {where}" if self.place else where

    @cached_property
    def utf8(self) -> bytes:
        name = self.name
        if self.data.startswith(_OLD_OFFICE):
            raise FormatError(f"{name} is an old or locked Office file. Save it as XLSX or CSV.", "not-text")
        try:
            utf8 = decode(self.data, self.language).encode()
        except EngineError as error:
            raise FormatError(f"{name}: {error}", code=error.code) from error
        if not utf8 or utf8.isspace():
            raise FormatError(f"{name} is empty. Choose a file with intents in it.", code="empty")
        if b"\0" in utf8[:4]:
            raise FormatError(f"{name} is not text in a known encoding. Save it as UTF-8.", code="not-text")
        return utf8

    @cached_property
    def text(self) -> str:
        """With one kind of line end."""
        if max(self.utf8.count(b"\n"), self.utf8.count(b"\r")) > limits.LINES:
            raise FormatError(
                f"{self.name} has more than the limit of {limits.LINES:,} lines. Split it.", "too-many"
            )
        if b"\0" in self.utf8:
            self.altered.append(Problem(self.name, _UNSTORABLE))
        return self.utf8.decode().replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")

    @cached_property
    def json_text(self) -> bytes:
        """Each unstorable character becomes one U+FFFD, so that offsets into a text still hold."""
        if b"\0" not in self.utf8 and not _SUSPECT_ESCAPE.search(self.utf8):
            return self.utf8
        lines = self.utf8.splitlines()
        for index, line in enumerate(lines):
            mended = _ESCAPE.sub(lambda match: rb"\ufffd" if match[1] else match[0], line)
            lines[index] = mended.replace(b"\0", "\ufffd".encode())
            if lines[index] != line:
                self.altered.append(Problem(self.at(f"line {index + 1}"), _UNSTORABLE))
        return b"\n".join(lines)

    @cached_property
    def json(self) -> Any:
        """None if the file does not start as JSON does. FormatError if it does, but is broken."""
        if not re.match(rb"\s*[\[{]", self.utf8):
            if re.match(rb"\s*(```|//|/\*|#)[^\r\n]*+\s*+[\[{]\s*[\[{\"]", self.utf8):
                raise FormatError(
                    f"{self.name} starts with a comment or a ``` line, and JSON allows neither. "
                    "Remove everything outside its outermost brackets.",
                    code="not-json",
                )
            return None
        if is_too_deep(self.json_text):
            raise FormatError(f"{self.name}: {TOO_DEEP}", code="too-deep")
        try:
            return orjson.loads(self.json_text)
        except orjson.JSONDecodeError as error:
            may_be_text = self.is_named_as_prose or self.name.lower().endswith(".txt")
            if self.is_named_as_table or (may_be_text and not _JSON_START.match(self.utf8)):
                return None  # its first cell or sentence starts with a bracket
            if error.lineno == 2 and _RECORD_A_LINE.match(self.utf8):
                message = f"{self.name} has a record a line, but not with the keys 'text' and 'intent'."
                raise FormatError(f"{message} Rename its keys.", code="unknown-format") from error
            raise FormatError(
                f"{self.name}, line {error.lineno}, column {error.colno}: {not_json(error)}", code="not-json"
            ) from error


TOO_DEEP = f"Brackets are nested deeper than the limit of {limits.NESTING}. Remove the nested data."


def not_json(error: orjson.JSONDecodeError) -> str:
    return f"This is not valid JSON ({error.msg}). Check the commas, quotes and brackets there."


def is_too_deep(json_text: bytes) -> bool:
    if json_text.count(b"[") + json_text.count(b"{") <= limits.NESTING:
        return False
    if len(json_text) > _HEAD_BYTES and is_too_deep(json_text[:_HEAD_BYTES]):  # sooner, and with no copies
        return True
    structure = json_text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_STEPS, _NOT_STRUCTURE)
    outside_strings = b"".join(structure.replace(b'""', b"").split(b'"')[::2])
    return any(map(limits.NESTING.__lt__, accumulate(memoryview(outside_strings).cast("b"))))
