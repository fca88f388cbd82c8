"""A domain's slot types by name, each loaded when it is first needed."""

from functools import cache
from typing import TYPE_CHECKING

from engine.corpus import BUILT_IN_TYPES, TEXT, Corpus
from engine.values.base import ValueType

if TYPE_CHECKING:
    from babel import Locale


class SlotTypes:
    def __init__(self, corpus: Corpus) -> None:
        self._language = corpus.language
        self._declared = {declared.name: declared for declared in corpus.slot_types}
        self._loaded: dict[str, ValueType | None] = {}

    def is_text(self, name: str) -> bool:
        return name not in self._declared and (name == TEXT or name not in BUILT_IN_TYPES)

    def get(self, name: str) -> ValueType | None:
        """None for plain text."""
        if name not in self._loaded:
            if name in self._declared:
                from engine.values.custom import Custom

                self._loaded[name] = Custom(self._declared[name])
            else:
                self._loaded[name] = None if self.is_text(name) else _built_in(name, self._language)
        return self._loaded[name]


@cache
def _built_in(name: str, language: str) -> ValueType:
    if name == "email":
        from engine.values.emails import Emails

        return Emails()
    if name == "number":
        from engine.values.numbers import Numbers

        return Numbers(_locale(language))
    if name == "time":
        from engine.values.times import Times

        return Times(_locale(language))
    from engine.values.dates import Dates

    return Dates(_locale(language))


def _locale(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale("en")
