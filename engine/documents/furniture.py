"""Drop what is printed on a page but is not its text: running heads, page numbers, lists of contents."""

import re
from collections import Counter

from engine.documents.layout import Line

_PAGE_NUMBER = re.compile(
    r"[-–( ]*(?:(?:page|p\.|seite|página|pagina) ?)?(?:\d{1,4}|[ivx]{1,4})"
    r"(?: ?(?:/|of|de|von|sur) ?\d+)?[-–) ]*",
    re.IGNORECASE,
)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5} ?\d+$")

# A text, its height on the page, and how far the number that was cut from it is from the page's own.
_Pattern = tuple[str, int, int | None]


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    patterns = [
        [_patterns(lines, place, page) for place in range(len(lines))] for page, lines in enumerate(pages)
    ]
    seen = Counter(pattern for page in patterns for pattern in set[_Pattern]().union(*page))
    often = max(2, min(4, len(pages) // 2))
    return [
        [
            line
            for line, own in zip(lines, page, strict=True)
            if not _is_numbering(line) and all(seen[pattern] < often for pattern in own)
        ]
        for lines, page in zip(pages, patterns, strict=True)
    ]


def _is_numbering(line: Line) -> bool:
    return bool(_CONTENTS_ENTRY.search(line.text) or (line.in_margin and _PAGE_NUMBER.fullmatch(line.text)))


def _patterns(lines: list[Line], place: int, page: int) -> set[_Pattern]:
    """What a line would share with its repeats: all its text, or all but a number that counts the pages."""
    line = lines[place]
    if not line.in_margin or _is_in_table(line, lines[max(0, place - 1) : place + 2]):
        return set()
    text, height = line.text[:200], round(line.baseline / 4)
    patterns: set[_Pattern] = {(text, height, None)}
    for number in re.finditer(r"\d{1,4}", text):
        patterns.add((text[: number.start()] + text[number.end() :], height, int(number[0]) - page))
        if number[0] in (line.cells[0].text, line.cells[-1].text):  # beside a chapter's name, which changes
            patterns.add(("", height, int(number[0]) - page))
    return patterns


def _is_in_table(line: Line, around: list[Line]) -> bool:
    return line.is_row and any(
        len(other.cells) == len(line.cells) and 0 < abs(other.baseline - line.baseline) < 2.5 * line.size
        for other in around
    )
