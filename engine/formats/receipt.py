"""What an import kept, changed and left out."""

from dataclasses import asdict, dataclass
from typing import Any

from engine.errors import FormatError

ANY_TABLE = "*"  # stands for the name of every table without a choice of its own
ROLES = {
    "text": "Utterance or question",
    "intent": "Intent",
    "reply": "Reply or answer",
    "slots": "Marked slots, as exported",
    "": "Leave out",
}


@dataclass(frozen=True, slots=True)
class Problem:
    where: str
    why: str  # the cause, then the fix
    fault: bool = True  # False: nothing is wrong with the record, but it has no place here


@dataclass(frozen=True, slots=True)
class Todo:
    """A flow or piece of code that has no home here, and that the author may want to rebuild."""

    intent: str | None  # one of the corpus's, or None if it belongs to none
    where: str
    what: str


@dataclass(frozen=True, slots=True)
class Columns:
    roles: tuple[str, ...]  # a key of ROLES for each column
    header: bool  # whether the first row names the columns


@dataclass(frozen=True, slots=True)
class TablePreview:
    """What a column picker shows."""

    name: str  # the key of this table in `columns=`
    rows: tuple[tuple[str, ...], ...]  # the first few, the header included, all of one length
    columns: Columns  # as chosen, or else as guessed


class ColumnsError(FormatError):
    """A table's columns have to be chosen, or chosen otherwise."""

    def __init__(self, message: str, table: TablePreview) -> None:
        super().__init__(message, code="ambiguous-columns")
        self.table = table


@dataclass(frozen=True, slots=True)
class Receipt:
    """Accounts for every record: seen == kept + len(skipped)."""

    format: str
    intents: int  # those that became out-of-scope examples or the fallback included
    utterances: int  # out-of-scope examples included
    replies: int  # after equal wordings have merged
    skipped: tuple[Problem, ...] = ()  # that record or field was left out
    altered: tuple[Problem, ...] = ()  # kept, but not as written
    todos: tuple[Todo, ...] = ()
    slot_types: int = 0
    language: str | None = None  # only if the files state it
    tables: tuple[TablePreview, ...] = ()
    test_only: int = 0  # of the utterances
    unread: tuple[str, ...] = ()  # the files in no corpus format, which may be documents

    @property
    def kept(self) -> int:
        return self.intents + self.utterances + self.replies + self.slot_types

    @property
    def seen(self) -> int:
        return self.kept + len(self.skipped)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "intents": self.intents,
            "utterances": self.utterances,
            "test_only": self.test_only,
            "replies": self.replies,
            "slot_types": self.slot_types,
            "language": self.language,
            "seen": self.seen,
            "kept": self.kept,
            "skipped": [{"where": problem.where, "why": problem.why} for problem in self.skipped],
            "altered": [{"where": problem.where, "why": problem.why} for problem in self.altered],
            "todos": [asdict(todo) for todo in self.todos],
            "tables": [asdict(table) for table in self.tables],
        }
