"""An import's or a preview's result, arranged for reading."""

import re
from collections import Counter
from typing import NamedTuple

from engine.results import Json

COMMON_REASONS = 6

_THINGS = {
    "intents": "Intents",
    "utterances": "Utterances",
    "replies": "Replies",
    "slot_types": "Slot types",
    "sources": "Documents",
    "corrections": "Pinned or excluded passages",
    "tests": "Saved conversations",
}
_KINDS = {"skipped": "Skipped", "altered": "Changed"}
_PARTICULARS = re.compile(r"""“.*?”|(?<!\w)'.*?'(?!\w)|".*?"|\d[\d,]*""")


class Count(NamedTuple):
    label: str
    read: int
    added: int
    removed: int

    @property
    def present(self) -> int:
        return self.read - self.added


class Remark(NamedTuple):
    kind: str
    where: str
    why: str

    @property
    def reason(self) -> str:
        """Alike for all records with the same fault."""
        return _PARTICULARS.sub("…", self.why)


def counts(result: Json) -> list[Count]:
    read = result | {"intents": result["intents"] - result.get("fallback_intents", 0)}
    rows = [
        Count(label, read.get(key, 0), result["added"].get(key, 0), result["removed"].get(key, 0))
        for key, label in _THINGS.items()
    ]
    return rows[:3] + [row for row in rows[3:] if row.read or row.removed]


def remarks(result: Json, *, containing: str = "") -> list[Remark]:
    found = [Remark(label, one["where"], one["why"]) for key, label in _KINDS.items() for one in result[key]]
    if not (words := containing.casefold()):
        return found
    return [one for one in found if words in " ".join(one).casefold() or words in one.reason.casefold()]


def common_reasons(found: list[Remark]) -> list[tuple[str, int]]:
    return Counter(remark.reason for remark in found).most_common(COMMON_REASONS)
