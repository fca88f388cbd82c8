"""CSV, TSV and XLSX: text and intent, question and answer, or Watson's list of entities."""

import re
from collections.abc import Iterable
from itertools import islice

from engine.errors import FormatError
from engine.formats import archive, grids, held_out
from engine.formats.builder import Builder
from engine.formats.file import File
from engine.formats.receipt import ANY_TABLE, ROLES, Columns, ColumnsError
from engine.formats.record import Record
from engine.formats.tables import columns, records, table
from engine.formats.tables.table import Table

_HEAD_CHARACTERS = 64 * 1024


def recognise(file: File) -> str | None:
    """Prose has commas too, so a file that is not named as a table needs a header, or even rows."""
    if archive.is_zip(file.data):
        return "xlsx"
    if file.json is not None or (file.place and file.is_named_as_prose):
        return None
    head = file.text[:_HEAD_CHARACTERS]
    rows = [cells for _, cells in islice(grids.delimited(head), 50) if any(cells)]
    is_even = len(rows) > 1 and 10 * sum(len(cells) == len(rows[-2]) > 1 for cells in rows) >= 8 * len(rows)
    if file.is_named_as_table or any(map(columns.named, rows)) or (is_even and not file.place):
        return "tsv" if 2 * head.count("\t") > head.count("\n") else "csv"
    return None


def read_together(files: list[File], builder: Builder) -> None:
    """A table that makes no sense is left out if anything else can be read; a doubtful one is asked about."""
    has_other_formats = bool(builder.drafts)
    tables: list[Table] = []
    faults: list[tuple[str, FormatError]] = []
    for file in files:
        try:
            tables += table.of(file)
        except FormatError as error:
            faults.append((file.name, error))
    test_sheets = held_out.named(one.sheet for one in tables)
    for one in sorted(tables, key=lambda one: one.sheet in test_sheets):
        if one.sheet in test_sheets:
            builder.held_out.add(one.place.rpartition(", ")[0], one.name)
        try:
            _read(one, builder)
        except FormatError as error:
            if error.code == "too-many" or (isinstance(error, ColumnsError) and not has_other_formats):
                raise
            faults.append((one.name, error))
    if faults and builder.is_empty:
        raise faults[0][1]
    for name, fault in faults:
        builder.skip(name, str(fault))


def read_records(file: File, found: Iterable[Record], builder: Builder) -> None:
    """Flat JSON objects, whose keys are the header."""
    _read(table.of_records(file, found), builder)


def _read(one: Table, builder: Builder) -> None:
    chosen = builder.columns.get(one.name) or builder.columns.get(ANY_TABLE)
    if chosen is None and _is_entities(one):
        _read_entities(one, builder)
        return
    if max(sum(map(bool, cells)) for cells in one.sample()) < 2 and chosen is None:
        raise FormatError(
            f"{one.name} has only one column. Put each question or utterance in a row of its own, with its "
            "answer or intent in the next column.",
            code="one-column",
        )
    if chosen is None:
        chosen, is_safe = columns.guess(one.sample())
        if not is_safe:
            raise ColumnsError(
                f"{one.name}: it is not clear which column is which. Choose them, or add a first row that "
                "names them: text and intent, or question and answer.",
                one.preview(chosen),
            )
    builder.tables.append(one.preview(chosen))
    if not any(chosen.roles):
        builder.leave(one.name, "None of its columns was chosen.")
        return
    _require_usable(one, chosen)
    _leave_titles(one, builder)
    records.read(one, chosen, builder)


def _leave_titles(one: Table, builder: Builder) -> None:
    for row in one.titles:
        builder.leave(one.at(row), "It stands above the table, as a title does.")


def _require_usable(one: Table, chosen: Columns) -> None:
    roles = chosen.roles
    is_complete = "text" in roles and ("intent" in roles or "reply" in roles)
    if not is_complete or roles.count("intent") > 1 or len(roles) > one.width or set(roles) - ROLES.keys():
        raise ColumnsError(
            f"{one.name} has {one.width} columns. Choose one as the text, and one as intent or reply.",
            one.preview(chosen),
        )


def _is_entities(one: Table) -> bool:
    """Watson writes an entity, a value and any number of synonyms, with no header."""
    rows = [[cell for cell in cells if cell] for _, cells in one.rows[:200]]
    listed = sum(len(row) > 1 and bool(re.fullmatch(r"[\w\u0300-\u036f-]+", row[0])) for row in rows)
    if columns.named(rows[0]) or 2 * listed <= len(rows):
        return False
    if "entit" in one.name.rpartition("/")[2].lower():
        return True
    is_terse = sum(len(cell.split()) for row in rows for cell in row) < 1.5 * sum(map(len, rows))
    is_ragged = len(set(map(len, rows))) > 1 and len({row[0] for row in rows}) < len(rows)
    return listed == len(rows) and is_terse and is_ragged


def _read_entities(one: Table, builder: Builder) -> None:
    _leave_titles(one, builder)
    for row in one.rows:
        if not any(row.cells[1:2]) or " " in row.cells[0]:
            builder.skip(one.at(row), "This is no entity. Write a name without spaces, then a value.")
        elif kind := builder.slot_type(row.cells[0], one.at(row)):
            value, *others = row.cells[1:]
            patterns = [cell[1:-1] for cell in others if len(cell) > 2 and cell[0] == cell[-1] == "/"]
            for pattern in patterns:
                builder.add_pattern(kind, pattern, one.at(row))
            if not patterns:
                kind.add(value, others)
