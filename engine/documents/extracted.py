"""What every reader returns, and the Markdown that they share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# A link definition, so that no Markdown renderer shows it.
PAGE_MARK = re.compile(r"\[page (\d{1,9})\]: #\s*")

_BULLET = re.compile(r"(?:[•◦▪▫●○■□‣⁃·\uf0a7\uf0b7]\s*|[-*+–]\s+|(\d{1,3})[.)]\s+)(?=\S)")
_INLINE_MARKUP = re.compile(r"[\\`*\[<|]|(?<![^\W_])_|&(?=#?\w+;)")
_BLOCK_MARKUP = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+#>=~])")


@dataclass(frozen=True, slots=True)
class Extracted:
    title: str
    markdown: str
    opens_with_title: bool = True  # a first heading, if there is one, names the whole


class Skipped(NamedTuple):
    """A file or an address that did not become a document."""

    name: str
    reason: str
    code: str


def page_mark(number: int) -> str:
    return f"[page {number}]: #"


def escape(text: str) -> str:
    """Markdown that reads as this line of plain text."""
    return _BLOCK_MARKUP.sub(r"\1\\\2", _INLINE_MARKUP.sub(r"\\\g<0>", text))


def starts_item(text: str) -> bool:
    return _BULLET.match(text) is not None


def paragraph(text: str) -> str:
    """A line of plain text as a paragraph, or as a list item if it starts with a bullet or a number."""
    if bullet := _BULLET.match(text):
        return (f"{bullet[1]}. " if bullet[1] else "- ") + escape(text[bullet.end() :])
    return escape(text)


def table(rows: Sequence[Sequence[str]]) -> str:
    """Rows of plain text, the first of which names the columns."""
    header, *body = [f"| {' | '.join(map(escape, row))} |" for row in rows]
    return "\n".join([header, "|" + " --- |" * len(rows[0]), *body])
