"""Find the headings, paragraphs, lists and tables among lines of print, and drop the running heads."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from engine.documents.extracted import escape, page_mark, paragraph, starts_item, table

SOFT_HYPHEN = "\xad"

_PAGE_NUMBER = re.compile(
    r"\W*(?:page|p\.|seite|página|pagina)?\W*\d{1,4}(?:\s*(?:/|of|de|von|sur)\s*\d+)?\W*", re.I
)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\d+$")
_BROKEN_WORD = re.compile(rf"\b(\w+){SOFT_HYPHEN} (\w+)")
_UNSPACED_BREAK = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff])")
_STOPS = tuple(".!?:。！？।؟")
_HEADING_WORDS = 20


class Cell(NamedTuple):
    text: str
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class Line:
    """Distances are in points, upwards from the foot of the page."""

    cells: tuple[Cell, ...]  # runs of words with a wide gap between them
    baseline: float
    size: float
    bold: bool
    in_margin: bool

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @property
    def is_row(self) -> bool:
        return (len(self.cells) > 1 and not starts_item(f"{self.cells[0].text} x"[:6])) or len(self.cells) > 2


def markdown(pages: list[list[Line]]) -> str:
    pages = _without_furniture(pages)
    if not any(pages):
        return ""
    style = _Style(pages)
    parts: list[str] = []
    unfinished = ""  # a paragraph that may go on overleaf
    for number, lines in enumerate(pages, 1):
        blocks = [style.render(block) for block in style.blocks(lines)]
        if unfinished and blocks and blocks[0][0].islower():
            rest, *others = re.split(r"(?<=[.!?]) (?=[A-Z])", blocks[0], maxsplit=1)
            parts[-1] = style.join([unfinished, rest])
            blocks[:1] = others
        if blocks:
            parts += [page_mark(number), *blocks]
            unfinished = "" if blocks[-1].endswith((*_STOPS, "|")) or blocks[-1][0] == "#" else blocks[-1]
        else:
            unfinished = ""
    return "\n\n".join(parts).replace(SOFT_HYPHEN, "-")


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    def pattern(line: Line, page: int) -> set[tuple[str, int, int | None]]:
        """Equal for a line that repeats in its place, as it is or with a number that counts the pages."""
        place = round(line.baseline / 4)
        counted = {
            (line.text[: found.start()] + line.text[found.end() :], place, int(found[0]) - page)
            for found in re.finditer(r"\d{1,4}", line.text[:200])
        }
        return {(line.text, place, None), *counted}

    seen = Counter(
        key
        for page, lines in enumerate(pages)
        for line in lines
        if line.in_margin
        for key in pattern(line, page)
    )
    often = max(2, min(4, len(pages) // 2))

    def is_furniture(line: Line, page: int) -> bool:
        if not line.in_margin:
            return _CONTENTS_ENTRY.search(line.text) is not None
        if page == 0 and line.is_row and len(pages[0]) > 1 and pages[0][1].is_row:
            return False  # the first printing of a table's column names
        return bool(_PAGE_NUMBER.fullmatch(line.text)) or any(
            seen[key] >= often for key in pattern(line, page)
        )

    return [[line for line in lines if not is_furniture(line, page)] for page, lines in enumerate(pages)]


class _Style:
    """What is usual in one document, against which its lines are judged."""

    def __init__(self, pages: list[list[Line]]) -> None:
        lines = [line for page in pages for line in page]
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self._size = sizes.most_common(1)[0][0]
        self._heading_sizes = sorted((size for size in sizes if size > 1.12 * self._size), reverse=True)
        steps = [
            above.baseline - below.baseline
            for above, below in pairwise(lines)
            if above.size == below.size == self._size and below.text[:1].islower()
        ]
        self._leading = median_low([step for step in steps if step > 0] or [1.3 * self._size]) / (
            self._size or 1
        )
        self._compounds = {word.lower() for line in lines for word in re.findall(r"\b\w+-\w+", line.text)}

    def blocks(self, lines: list[Line]) -> Iterator[list[Line]]:
        block: list[Line] = []
        margin = max((line.cells[-1].right for line in lines), default=0.0)
        for line in lines:
            if block and not self._continues(block, line, margin):
                yield block
                block = []
            block.append(line)
        if block:
            yield block

    def _continues(self, block: list[Line], line: Line, margin: float) -> bool:
        first, above = block[0], block[-1]
        step = (above.baseline - line.baseline) / (line.size or 1)
        if first.is_row and line.is_row:
            return step < 4 and len(line.cells) <= len(first.cells)
        runs_on = line.text[:1].islower() and not above.text.endswith(_STOPS)
        if first.is_row and (len(block) > 1 or not runs_on):
            return (
                step < 1.15 * self._leading and line.cells[0].left > first.cells[0].right
            )  # a cell that wraps
        if line.size != above.size or starts_item(line.text):
            return False
        if runs_on and step < 1.15 * self._leading:  # at the top of the next column too
            return True
        if line.is_row or line.bold != above.bold or not 0 < step < 1.15 * self._leading:
            return False
        # A line that stops where the next word would have fitted was ended on purpose.
        room = margin - above.cells[-1].right
        wrapped = room < (len(line.text.partition(" ")[0]) + 2) * 0.6 * line.size
        return wrapped or above.text.endswith(",") or line.size in self._heading_sizes

    def render(self, block: list[Line]) -> str:
        first = block[0]
        if first.is_row and any(line.is_row for line in block[1:]):
            return table(self._rows(block))
        text = self.join([line.text for line in block])
        if len(text.split()) <= _HEADING_WORDS and not text.endswith((".", ",")):
            if first.size in self._heading_sizes:
                return f"{'#' * min(5, self._heading_sizes.index(first.size) + 1)} {escape(text)}"
            if all(line.bold for line in block) and not first.is_row:
                return f"{'#' * min(6, len(self._heading_sizes) + 1)} {escape(text)}"
        return paragraph(text) or " "

    def _rows(self, block: list[Line]) -> list[list[str]]:
        columns = block[0].cells
        rows: list[list[list[str]]] = []
        for line in block:
            if line.is_row:
                rows.append([[] for _ in columns])
            for position, cell in enumerate(line.cells):
                overlaps = [min(cell.right, column.right) - max(cell.left, column.left) for column in columns]
                whole = len(line.cells) == len(columns)
                rows[-1][position if whole else overlaps.index(max(overlaps))].append(cell.text)
        return [[self.join(cell) for cell in row] for row in rows]

    def join(self, lines: list[str]) -> str:
        """A hyphen at a line's end stays only if the document has that compound elsewhere."""

        def mend(found: re.Match[str]) -> str:
            compound = f"{found[1]}-{found[2]}"
            keep = compound.lower() in self._compounds or not (found[1].isalpha() and found[2].islower())
            return compound if keep else found[1] + found[2]

        return _UNSPACED_BREAK.sub("", _BROKEN_WORD.sub(mend, " ".join(lines)))
