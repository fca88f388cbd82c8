"""Typed fields of a JSON object. A bad field goes in the receipt and reads as its default."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from engine.corpus import Pairs
from engine.formats.builder import Builder
from engine.formats.draft import Draft

T = TypeVar("T")

_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_KINDS: dict[type, str] = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list in square brackets",
    dict: "an object in curly braces",
    type(None): "null",
}


def wrong_kind(value: object, kind: type) -> str:
    return f"This is {_KINDS[type(value)]}. Write {_KINDS[kind]} here."


def _converted(value: Any, kind: type) -> Any:
    """Spreadsheets and scripts write 3 as 3.0 or "3", and true as "true" or 1. None if it is not that."""
    if kind is str:
        return str(value) if type(value) is int else None
    if kind is bool:
        return _TRUTHS.get(str(value).lower())
    if kind in (int, float) and _NUMBER.fullmatch(str(value)) and kind(float(value)) == float(value):
        return kind(float(value))
    return None


class Record:
    __slots__ = ("builder", "fields", "where")

    def __init__(self, fields: dict[str, Any], where: str, builder: Builder) -> None:
        self.fields = fields
        self.where = where
        self.builder = builder

    def place(self, key: str) -> str:
        return f"{self.where}, {key}" if self.where else key

    def skip(self, key: str, why: str) -> None:
        self.builder.skip(self.place(key), why)

    def require(self, key: str, fix: str) -> bool:
        if missing := self.fields.get(key) is None:
            self.skip(key, f"This required field is missing. {fix}")
        return not missing

    def optional(self, key: str, kind: type[T]) -> T | None:
        value: Any = self.fields.get(key)
        if value is None or type(value) is kind:
            return value
        if (converted := _converted(value, kind)) is not None:
            return converted
        self.skip(key, wrong_kind(value, kind))
        return None

    def get(self, key: str, default: T) -> T:
        value = self.optional(key, type(default))
        return default if value is None else value

    def number(self, key: str, low: T, high: T) -> T | None:
        value: Any = self.optional(key, type(low))
        if value is None or low <= value <= high:
            return value
        self.skip(key, f"{value} is out of range. Write a number from {low:,} to {high:,}.")
        return None

    def texts(self, key: str) -> tuple[str, ...]:
        """A bare string counts as a list of one."""
        value = self.fields.get(key)
        return (value,) if type(value) is str else tuple([text for _, text in self._items(key, str)])

    def numbers(self, key: str) -> list[int]:
        """Those of a list's items that are whole numbers."""
        converted = (_converted(item, int) for item in self.optional(key, list) or ())
        return [number for number in converted if number is not None]

    def placed_texts(self, key: str) -> Iterator[tuple[str, str]]:
        """As `texts`, each after its place."""
        place, value = self.place(key), self.fields.get(key)
        if type(value) is str:
            yield place, value
            return
        for number, text in self._items(key, str):
            yield f"{place} #{number}", text

    def intent(self, key: str) -> Draft | None:
        """The intent that this field names."""
        return self.builder.label(self.get(key, ""), self.place(key))

    def pairs(self, key: str) -> Pairs:
        inner = self.child(key)
        return tuple((name, text) for name in inner.fields if (text := inner.optional(name, str)) is not None)

    def child(self, key: str) -> "Record":
        return Record(self.optional(key, dict) or {}, self.place(key), self.builder)

    def children(self, key: str) -> Iterator["Record"]:
        place = self.place(key)
        for number, fields in self._items(key, dict):
            yield Record(fields, f"{place} #{number}", self.builder)

    def _items(self, key: str, kind: type[T]) -> Iterator[tuple[int, T]]:
        for number, item in enumerate(self.optional(key, list) or (), 1):
            if type(item) is kind:
                yield number, item
            elif kind is str and type(item) is int:
                yield number, _converted(item, str)
            else:
                self.skip(f"{key} #{number}", wrong_kind(item, kind))
