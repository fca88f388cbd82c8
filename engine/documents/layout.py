"""Find the headings, paragraphs, lists and tables among lines of print."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from engine.documents.extracted import escape, page_mark, paragraph, starts_item, table

SOFT_HYPHEN = "\xad"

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
        bullet = len(self.cells[0].text) <= 4 and starts_item(self.text)
        return len(self.cells) > (2 if bullet else 1)


def markdown(pages: list[list[Line]]) -> str:
    if not any(pages):
        return ""
    style = _Style(pages)
    parts: list[str] = []
    unfinished = ""  # a paragraph that may go on overleaf
    for number, lines in enumerate(pages, 1):
        blocks = list(style.render_page(lines))
        if unfinished and blocks and blocks[0][0].islower():
            rest, *others = re.split(r"(?<=[.!?]) (?=[A-Z])", blocks[0], maxsplit=1)
            parts[-1] = style.join([unfinished, rest])
            blocks[:1] = others
        if blocks and parts:
            blocks[0] = _table_continued(parts[-1], blocks[0])
        if blocks:
            parts += [page_mark(number), *blocks]
            unfinished = "" if blocks[-1].endswith((*_STOPS, "|")) or blocks[-1][0] == "#" else blocks[-1]
        else:
            unfinished = ""
    return "\n\n".join(parts).replace(SOFT_HYPHEN, "-")


def _table_continued(before: str, overleaf: str) -> str:
    """Give the rows that open a page the column names from the page before, unless they are repeated."""
    if not (before.startswith("|") and overleaf.startswith("|")):
        return overleaf
    (names, rule, *_), (first, own_rule, *rest) = before.split("\n"), overleaf.split("\n")
    return "\n".join([names, rule, first, *rest]) if rule == own_rule and first != names else overleaf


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

    def render_page(self, lines: list[Line]) -> Iterator[str]:
        indent = None  # the least at which a block is still an item of the list that was announced
        for block in self._blocks(lines):
            text, left = self._render(block), block[0].cells[0].left
            if indent is not None and left > indent and text[0] not in "#|":
                indent = max(indent, left - self._size / 2)
                yield text if starts_item(text) else f"- {text}"  # browsers draw their bullets as shapes
            else:
                indent = block[-1].cells[0].left + self._size if text.endswith(":") else None
                yield text

    def _blocks(self, lines: list[Line]) -> Iterator[list[Line]]:
        block: list[Line] = []
        page_margin = max((line.cells[-1].right for line in lines), default=0.0)
        starts = Counter(round(line.cells[0].left) for line in lines)
        columns = [left for left, count in starts.items() if count > 2 and left > page_margin / 3]
        for line in lines:
            end = block[-1].cells[-1].right if block else 0.0
            margin = min((left - 2 * self._size for left in columns if left > end), default=page_margin)
            if block and not self._continues(block, line, margin):
                yield block
                block = []
            block.append(line)
        if block:
            yield block

    def _level(self, line: Line) -> int:
        """1 for the largest type, and 0 for any that is no larger than the body's."""
        return self._heading_sizes.index(line.size) + 1 if line.size in self._heading_sizes else 0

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
        if self._level(line) != self._level(above) or starts_item(line.text):
            return False
        if runs_on and step < 1.15 * self._leading:  # at the top of the next column too
            return True
        if (
            line.is_row
            or line.bold != above.bold
            or line.size < 0.85 * above.size
            or not 0 < step < 1.15 * self._leading
        ):
            return False
        # A line that stops where the next word would have fitted was ended on purpose.
        room = margin - above.cells[-1].right
        wrapped = room < (len(line.text.partition(" ")[0]) + 2) * 0.6 * line.size
        return wrapped or above.text.endswith(",") or self._level(line) > 0

    def _render(self, block: list[Line]) -> str:
        first = block[0]
        if first.is_row and any(line.is_row for line in block[1:]):
            return table(self._rows(block))
        text = self.join([line.text for line in block])
        if len(text.split()) <= _HEADING_WORDS and not text.endswith((".", ",")):
            if level := self._level(first):
                return f"{'#' * min(5, level)} {escape(text)}"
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
