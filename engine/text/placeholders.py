"""Reply wordings: `{slot}` is a placeholder, and `{{` and `}}` are literal braces."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_PART = re.compile(r"\{\{|\}\}|\{([^{}\n]+)\}|[^{}]+|[{}]")


class Part(NamedTuple):
    text: str  # literal text, or the slot's name
    is_placeholder: bool


def parts(wording: str) -> list[Part]:
    """A brace that pairs with nothing is literal."""
    return [
        Part(match[1], True) if match[1] else Part(match[0][0] if match[0][0] in "{}" else match[0], False)
        for match in _PART.finditer(wording)
    ]


def names(wording: str) -> tuple[str, ...]:
    """In order, once for each time that it is said."""
    return tuple(part.text for part in parts(wording) if part.is_placeholder)


def has_stray_brace(wording: str) -> bool:
    """A single brace that pairs with nothing is most often a placeholder that was left open."""
    return any(match[0] in ("{", "}") for match in _PART.finditer(wording))


def fill(wording: str, values: Mapping[str, str]) -> str:
    """Values are said as given and never expanded again. A placeholder without one stays as it is."""
    return "".join(
        values.get(text, f"{{{text}}}") if is_placeholder else text for text, is_placeholder in parts(wording)
    )


def escape(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def rename(wording: str, old: str, new: str) -> str:
    return _PART.sub(lambda match: f"{{{new}}}" if match[1] == old else match[0], wording)
