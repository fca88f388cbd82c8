"""Rows of text from CSV, TSV and XLSX files, however they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from engine import limits
from engine.errors import FormatError
from engine.formats import archive

_SEPARATORS = "\t;,|"  # of two that fit equally, the earlier is less likely to be prose
_DECLARED = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_SAMPLE_ROWS = 200
_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})\d""")
_ROW = re.compile(rb"""\sr=["'][A-Za-z]*(\d{1,10})""")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})""")
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def guarded(cell: str) -> str:
    """A spreadsheet would run a CSV cell such as `=1+1`, unless an apostrophe comes first."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    cell = cell.strip()
    return cell[1:].strip() if cell[:1] == "'" and _FORMULA.match(cell) else cell


def delimited(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line number and its cells. The separator is the one that gives the evenest rows."""
    lines = io.StringIO(text, newline=None).readlines()
    if lines and (declared := _DECLARED.match(lines[0])):
        return _rows(lines, declared[1], 1)

    def evenness(separator: str) -> tuple[int, bool]:
        rows = [cells for _, cells in islice(_rows(lines, separator, 0), _SAMPLE_ROWS)]
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        # Prose puts a space after its commas; a spreadsheet does not.
        is_tight = not any(separator + " " in line for line in lines[:1])
        return widths.total() + max(widths.values(), default=0), is_tight

    return _rows(lines, max(_SEPARATORS, key=evenness), 0)


def _rows(lines: list[str], separator: str, at: int) -> Iterator[tuple[int, list[str]]]:
    """A line whose quotes do not pair is split as it stands, so that it never swallows the next ones."""
    swallowed = 0  # lines before this one ran into a fault once, so each is read alone, and never again
    while at < len(lines):
        start = at
        rest = map(lines.__getitem__, range(start, start + 1 if start < swallowed else len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield at + 1, cells
                at = start + reader.line_num
        except csv.Error:
            yield at + 1, [_unquoted(cell.strip()) for cell in lines[at].split(separator)]
            swallowed = max(swallowed, start + reader.line_num - 1)
            at += 1


def _unquoted(cell: str) -> str:
    return cell[1:-1] if cell.count('"') == 2 and cell[0] == cell[-1] == '"' else cell


def sheets(data: bytes, name: str) -> list[tuple[str, list[list[str]]]]:
    """The visible sheets of an XLSX file. A merged cell's text stands in each of its rows."""
    import python_calamine as calamine

    _require_small(data, name)
    found = []
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                if about.visible == calamine.SheetVisibleEnum.Visible:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
                    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
                    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
                        for row in rows[top + 1 : bottom + 1]:
                            row[column : column + 1] = rows[top][column : column + 1]
                    found.append((about.name, rows))
    except calamine.CalamineError as error:
        raise _not_a_workbook(name) from error
    return found


def _require_small(data: bytes, name: str) -> None:
    """The reader holds every cell up to the farthest, and a copy of a shared text for each use."""
    shared: list[int] = []
    uses: Counter[bytes] = Counter()
    cells, is_workbook = 0, False
    for path, xml in archive.unpack(data, name):
        is_workbook |= path.lower() == "xl/workbook.xml"
        if b"sheetData" in xml:
            columns = {match[1].upper() for match in _CELL.finditer(xml)}
            farthest = max(columns, key=lambda letters: (len(letters), letters), default=b"A")
            width = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(farthest)))
            cells += width * max((int(match[1]) for match in _ROW.finditer(xml)), default=0)
            uses.update(match[1] for match in _SHARED_USE.finditer(xml))
        elif path.lower().endswith("sharedstrings.xml"):
            shared = [len(item) for item in re.split(rb"<(?:\w+:)?si\b", xml)[1:]]
    if not is_workbook:
        raise _not_a_workbook(name)
    size = sum(shared[int(at)] * count for at, count in uses.items() if int(at) < len(shared))
    if cells > limits.TABLE_CELLS or size > limits.ARCHIVE_UNPACKED_BYTES:
        raise FormatError(
            f"{name} is past the limit of {limits.TABLE_CELLS:,} cells or "
            f"{limits.ARCHIVE_UNPACKED_BYTES // limits.MB} MB of text. Copy the table to a new workbook.",
            code="too-large",
        )


def _not_a_workbook(name: str) -> FormatError:
    return FormatError(f"{name} is not an XLSX workbook, or is damaged. Save it as XLSX or CSV.", "not-xlsx")


def _text(cell: object) -> str:
    if type(cell) is str:
        return cell.replace("\0", "\ufffd")
    if type(cell) is float:
        return f"{cell:.15g}"
    if type(cell) is bool:
        return str(cell).upper()
    return cell.isoformat(" ", "minutes") if type(cell) is datetime else str(cell)
