"""Rows of text from CSV and TSV files, however they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

_SEPARATORS = "\t;,|"  # of two that fit equally, the earlier is less likely to be prose
_DECLARED = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_SAMPLE_ROWS = 200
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
