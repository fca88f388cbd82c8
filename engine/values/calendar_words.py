"""A language's words for dates and times, folded."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any

from engine.text import tokens
from engine.values.base import any_of


@cache
def _languages() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("calendar_words.toml").read_text("utf-8"))


class CalendarWords:
    def __init__(self, language: str) -> None:
        self._entries = _languages().get(language, {})

    def phrases(self, key: str) -> list[str]:
        return [phrase for phrase in self._entries.get(key, "").split(", ") if phrase]

    def pattern(self, key: str) -> str:
        return any_of(self.phrases(key))

    def amounts(self, key: str) -> dict[str, int]:
        return {tokens.fold(phrase): amount for phrase, amount in self._entries.get(key, {}).items()}
