"""A file's tables: their filled rows, from the header or the first full row down."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine import limits
from engine.errors import FormatError
from engine.formats import archive, grids
from engine.formats.file import File
from engine.formats.receipt import Columns, TablePreview
from engine.formats.record import Record
from engine.formats.tables import columns

_TITLE_ROWS = 20
_SAMPLE_ROWS = 500
_PREVIEW_ROWS = 6
_PREVIEW_CHARACTERS = 200
_MOST_COLUMNS = 1_000
_MOST_KEYS = 50


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass(slots=True)
class Table:
    name: str
    place: str  # what comes before a row's number in the receipt
    titles: list[Row]
    rows: list[Row]
    width: int
    sheet: str = ""  # its name, if the workbook has several

    def at(self, row: Row) -> str:
        return f"{self.place} {row.number}"

    def sample(self, count: int = _SAMPLE_ROWS) -> list[list[str]]:
        return [(cells + [""] * self.width)[: self.width] for _, cells in self.rows[:count]]

    def preview(self, chosen: Columns) -> TablePreview:
        rows = tuple(tuple(cell[:_PREVIEW_CHARACTERS] for cell in row) for row in self.sample(_PREVIEW_ROWS))
        return TablePreview(self.name, rows, chosen)


def of(file: File) -> list[Table]:
    if not archive.is_zip(file.data):
        rows, cells_read = [], 0
        for number, cells in grids.delimited(file.text):
            if any(cells):
                rows.append(Row(number, list(map(grids.unguarded, cells))))
                cells_read += len(cells)
            if cells_read > limits.TABLE_CELLS or len(rows) > limits.UTTERANCES + _TITLE_ROWS:
                raise FormatError(
                    f"{file.name} has more than the limit of {limits.UTTERANCES:,} rows or "
                    f"{limits.TABLE_CELLS:,} cells. Split it into domains.",
                    code="too-many",
                )
        return _tables(file.name, file.at("line"), rows)
    from engine.formats import workbooks

    sheets = workbooks.sheets(file.data, file.name, file.language)
    tables = []
    for title, grid, _ in sheets:
        rows = [Row(number, [cell.strip() for cell in cells]) for number, cells in enumerate(grid, 1)]
        sheet = f"sheet {title!r}, " if len(sheets) > 1 else ""
        found = _tables(f"{file.name}, {sheet}"[:-2], file.at(f"{sheet}row"), rows)
        tables += [replace(one, sheet=title if sheet else "") for one in found]
    return tables


def of_records(file: File, records: Iterable[Record]) -> Table:
    found = list(records)
    keys = list(dict.fromkeys(key for record in found[:_SAMPLE_ROWS] for key in record.fields))[:_MOST_KEYS]
    rows = [Row(0, keys)]
    for number, record in enumerate(found, 1):
        values = map(record.fields.get, keys)
        rows.append(Row(number, ["" if value is None else str(value).strip() for value in values]))
    return Table(file.name, file.at("record"), [], rows, len(keys))


def _tables(name: str, place: str, rows: list[Row]) -> list[Table]:
    """One table, or none if no cell is filled."""
    if not (rows := [row for row in rows if any(row.cells)]):
        return []
    top = list(enumerate(rows[:_TITLE_ROWS]))
    start = next((at for at, row in top if columns.named(row.cells)), None)
    if start is None:
        start = next((at for at, row in top if sum(map(bool, row.cells)) > 1), 0)
        width = Counter(len(row.cells) for row in rows[start : start + _SAMPLE_ROWS]).most_common(1)[0][0]
        width = max(width, min(2, len(rows[start].cells)))
    else:
        width = len(rows[start].cells)
    return [Table(name, place, rows[:start], rows[start:], min(width, _MOST_COLUMNS))]
