"""E-mail addresses."""

from datetime import date

import regex

from engine.values.base import Found, ValueType

_LETTER = r"\p{Latin}\p{Cyrillic}\p{Greek}\p{N}"
_ADDRESS = regex.compile(
    rf"(?<![{_LETTER}_.%+-])([{_LETTER}_][{_LETTER}_.%+'-]{{0,63}})@((?:[{_LETTER}-]+\.)+[{_LETTER}-]{{2,}})"
)


class Emails(ValueType):
    def find(self, text: str, today: date) -> list[Found]:
        if "@" not in text:
            return []
        return [Found(*match.span(), f"{match[1]}@{match[2].lower()}") for match in _ADDRESS.finditer(text)]

    def example(self, today: date) -> str:
        return "name@example.com"
