"""Spreadsheets, CSV and TSV. Each row is later quoted with the names of its columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, takewhile

from engine.documents.extracted import Extracted, escape, paragraph, table
from engine.errors import DocumentError
from engine.formats import grids

Row = list[str]

MOST_CELLS = 1_000_000

_HEAD_LINES = 40
_FENCE = re.compile(r"^ *(?:```|~~~)[`~\w ]*$", re.MULTILINE)
_CELLS = re.compile(r"\t|[,;]\S")
_COMMENT = re.compile(r"#|//")
_COMMENT_MARK = re.compile(r"^(?:#+|//) +")
_STAMP = re.compile(r"\W*(?:export|generat|download|print|creat|(?:last )?updat)ed\b.*\d", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_QUESTION = re.compile(
    r"q|questions?|faq|frage|pregunta|pergunta|domanda|вопрос|问题|質問|प्रश्न", re.IGNORECASE
)
_ANSWER = re.compile(
    r"a|answers?|reply|response|antwort|respuesta|resposta|réponse|risposta|ответ|答案|回答|उत्तर",
    re.IGNORECASE,
)


def read_delimited(content: str) -> Extracted:
    """Comments above the table, and the words around a code fence, are kept, but never name the document."""
    before = after = ""
    # One with a separator above it may be inside a cell.
    if (fence := _FENCE.search(content)) and not _CELLS.search(content, 0, fence.start()):
        before, content, after, *_ = *_FENCE.split(content, maxsplit=2), ""
    lines = content.lstrip("\n").split("\n")
    comments = list(takewhile(lambda line: _is_comment(line, lines), lines[:_HEAD_LINES]))
    rows = (cells for _, cells in grids.delimited("\n".join(lines[len(comments) :])))
    notes = [*(line.strip("#/ \t,;") for line in comments), *before.splitlines(), *after.splitlines()]
    return _whole(_blocks(rows, level=1, notes=filter(None, map(str.strip, notes))))


def _is_comment(line: str, lines: list[str]) -> bool:
    """Not the header "#,Name" or "# of bags,Fee", which has as many cells as the rows below it."""
    if not _COMMENT.match(line):
        return False
    below = [other for other in lines[:_HEAD_LINES] if other and not _COMMENT.match(other)]
    own, *rows = (cells for _, cells in grids.delimited("\n".join([line, *below])))
    return ", " in line or sum(map(bool, own)) < max(2, len(rows[0]) if rows else 0)


def _whole(blocks: Iterable[str]) -> Extracted:
    markdown = "\n\n".join(blocks)
    return Extracted("", markdown, opens_with_title=markdown.startswith("# "))  # a question is no title


def read_workbook(data: bytes, language: str) -> Extracted:
    from engine.formats import workbooks

    found = workbooks.sheets(data, "It", language)
    sheets = [(name, _without(hidden, rows)) for name, rows, hidden in found if any(map(any, rows))]
    if len(sheets) == 1:
        return _whole(_blocks(sheets[0][1], level=1))
    blocks = [block for name, rows in sheets for block in (f"## {escape(name)}", *_blocks(rows, level=3))]
    return Extracted("", "\n\n".join(blocks), opens_with_title=False)


def _without(hidden: list[range], rows: list[Row]) -> list[Row]:
    """What its author hid, such as a cost price, is not for visitors."""
    width = max(map(len, rows))
    gone = {column for columns in hidden for column in range(width)[columns.start : columns.stop]}
    return [[cell for column, cell in enumerate(row) if column not in gone] for row in rows] if gone else rows


def _blocks(grid: Iterable[Sequence[str]], *, level: int, notes: Iterable[str] = ()) -> Iterator[str]:
    rows, count = [], 0
    for cells in filter(any, grid):
        _require_cells(count := count + len(cells))
        if any(row := [" ".join(cell.split()) for cell in cells]):
            rows.append(row)
    start = next((number for number, row in enumerate(rows) if sum(map(bool, row)) > 1), len(rows))
    above = ["".join(row) for row in rows[:start]]  # a title and notes above the header, or a single column
    titles = (text for text in above if not (_COMMENT.match(text) or _STAMP.match(text)))
    if start < len(rows) and (title := next(titles, None)):
        above.remove(title)
        yield f"{'#' * level} {escape(title)}"
    yield from (paragraph(_COMMENT_MARK.sub("", text)) for text in (*notes, *above))
    if start < len(rows):
        yield from _body(rows[start:], level + 1)


def _body(rows: list[Row], level: int) -> Iterator[str]:
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    _require_cells(len(rows) * len(used))
    header, *body = [[row[column] if column < len(row) else "" for column in used] for row in rows]
    if not body or header[0].endswith(("?", "？", "؟")):  # it has no header
        header, body = [""] * len(used), [header, *body]
    body = [row for row in body if row != header]  # printed sheets repeat it
    if body and None not in _faq_columns(body[0]):  # under a row that only groups the columns
        header, *body = body
    elif _has_second_header(header, body):
        header, body = _joined(header, body[0]), body[1:]
    asked, answered = _faq_columns(header)
    if asked is None or answered is None:
        yield table([header, *body])
        return
    for row in body:
        if row[asked]:
            yield f"{'#' * level} {escape(row[asked])}"
        yield paragraph(row[answered])
        others = (column for column, cell in enumerate(row) if cell and column not in (asked, answered))
        yield "; ".join(escape(f"{header[column]}: {row[column]}".removeprefix(": ")) for column in others)


def _faq_columns(header: Row) -> list[int | None]:
    return [
        next((column for column, name in enumerate(header) if pattern.fullmatch(name)), None)
        for pattern in (_QUESTION, _ANSWER)
    ]


def _has_second_header(header: Row, body: list[Row]) -> bool:
    """Names under merged cells, or units: words where all the other rows of a column have numbers."""
    if len(body) < 2 or not any(header):
        return False
    second, *rest = body
    is_grouped = not all(header[1:]) or any(left == right for left, right in pairwise(header))
    return (is_grouped or not second[0]) and any(
        cell and not _DIGIT.search(cell) and all(_DIGIT.search(row[column]) for row in rest)
        for column, cell in enumerate(second)
    )


def _joined(upper: Row, lower: Row) -> Row:
    """A merged cell's text stands in its first column only."""
    groups: Iterator[str] = accumulate(upper, lambda left, cell: cell or left)
    return [
        f"{group} ({name})" if group and name and group != name else group or name
        for group, name in zip(groups, lower, strict=True)
    ]


def _require_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise DocumentError(
            f"It has more than the limit of {MOST_CELLS:,} cells. Split it into parts.", "too-large"
        )
