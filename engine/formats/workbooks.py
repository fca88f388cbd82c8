"""Rows of text from an XLSX file."""

import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, cast

import python_calamine as calamine
from lxml import etree

from engine import limits
from engine.errors import FormatError
from engine.formats import archive, looks, number_formats

_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})\d""")
_ROW = re.compile(rb"""\sr=["'][A-Za-z]*(\d{1,10})""")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})""")


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    hidden: list[range]  # columns


def sheets(data: bytes, name: str, language: str) -> list[Sheet]:
    """The visible sheets of an XLSX file. A merged cell's text stands in each of its rows."""
    parts = {path.lower(): xml for path, xml in archive.unpack(data, name)}
    _require_small(parts, name)
    found = []
    try:
        by_sheet = looks.of_sheets(parts)
        parts.clear()
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                if about.visible == calamine.SheetVisibleEnum.Visible:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
                    look = by_sheet.get(about.name, looks.Look())
                    rows = _rows(sheet.to_python(skip_empty_area=False), look, language)
                    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
                        for row in rows[top + 1 : bottom + 1]:
                            row[column : column + 1] = rows[top][column : column + 1]
                    found.append(Sheet(about.name, rows, look.hidden))
    except (calamine.CalamineError, etree.XMLSyntaxError) as error:
        raise _not_a_workbook(name) from error
    return found


def _rows(values: Sequence[Sequence[object]], look: looks.Look, language: str) -> list[list[str]]:
    rows = [list(map(_text, row)) for row in values]
    for (row, column), code in look.formats.items():
        if (
            0 <= row < len(rows)
            and column < len(rows[row])
            and type(cell := values[row][column]) in (int, float)
        ):
            rows[row][column] = number_formats.shown(cast(float, cell), code, language) or rows[row][column]
    return rows


def _require_small(parts: Mapping[str, bytes], name: str) -> None:
    """The reader holds every cell up to the farthest, and a copy of a shared text for each use."""
    shared: list[int] = []
    uses: Counter[bytes] = Counter()
    cells = 0
    for path, xml in parts.items():
        if b"sheetData" in xml:
            columns = {match[1].upper() for match in _CELL.finditer(xml)}
            farthest = max(columns, key=lambda letters: (len(letters), letters), default=b"A")
            width = looks.column_number(farthest.decode())
            cells += width * max((int(match[1]) for match in _ROW.finditer(xml)), default=0)
            uses.update(match[1] for match in _SHARED_USE.finditer(xml))
        elif path.endswith("sharedstrings.xml"):
            shared = [len(item) for item in re.split(rb"<(?:\w+:)?si\b", xml)[1:]]
    if "xl/workbook.xml" not in parts:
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
