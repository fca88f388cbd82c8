"""What an import kept, changed and left out."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Problem:
    where: str
    why: str  # the cause, then the fix


@dataclass(frozen=True, slots=True)
class Receipt:
    format: str
    intents: int
    utterances: int  # out-of-scope examples included
    replies: int  # after equal wordings have merged
    skipped: tuple[Problem, ...] = ()  # faults in the file; that record or field was left out
    altered: tuple[Problem, ...] = ()  # kept, but not as written

    def to_json(self) -> dict[str, Any]:
        return {
            key: list(value) if isinstance(value, tuple) else value for key, value in asdict(self).items()
        }
