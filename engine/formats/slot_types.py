"""Other tools' entities as slot types: their own lists and patterns, and the ones that they ship."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.corpus import TEXT, ListValue, SlotType

_VENDOR = re.compile(r"@?(sys[.-]|snips/|amazon\.|builtin\.)", re.IGNORECASE)
# Kinds that may be a day, an hour or a stretch of time are text: a built-in type would refuse some values.
_BUILT_IN = {
    "number": "number",
    "number-integer": "number",
    "cardinal": "number",
    "date": "date",
    "time": "time",
    "email": "email",
}


def is_system(entity: str) -> bool:
    return bool(_VENDOR.match(entity))


def plain_name(entity: str) -> str:
    """`@sys.date` is `date`, and `@city` is `city`."""
    return _VENDOR.sub("", entity, count=1) if is_system(entity) else entity.removeprefix("@")


def type_of(entity: str) -> str:
    name = plain_name(entity)
    return _BUILT_IN.get(name.lower(), TEXT) if is_system(entity) else name or TEXT


@dataclass(slots=True)
class TypeDraft:
    """A slot type while it is being read. Its dicts are ordered sets."""

    name: str
    values: dict[str, dict[str, None]] = field(default_factory=dict)
    patterns: dict[str, None] = field(default_factory=dict)
    closed: bool = False

    def add(self, value: str, synonyms: Iterable[str] = ()) -> None:
        if value := value.strip():
            known = self.values.setdefault(value, {})
            known.update((said, None) for raw in synonyms if (said := raw.strip()) and said != value)

    def add_pattern(self, pattern: str) -> None:
        if pattern := pattern.strip():
            self.patterns[re.sub(r"^\^|(?<!\\)\$$", "", pattern)] = None

    def finish(self) -> SlotType:
        values = tuple(ListValue(name, tuple(synonyms)) for name, synonyms in self.values.items())
        return SlotType(self.name, values, self.closed, "|".join(self.patterns))
