"""How a workbook shows its cells, which the reader of their values does not tell."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from lxml import etree

from engine.formats import number_formats

_ADDRESS = re.compile(r"([A-Za-z]{1,3})(\d{1,7})")
_HIDDEN_COLUMN = re.compile(rb"<(?:\w+:)?col\s[^<>]*hidden=")


@dataclass(slots=True)
class Look:
    formats: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column, from 0
    hidden: list[range] = field(default_factory=list)  # columns


def column_number(letters: str) -> int:
    """From 1."""
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters.upper())))


def of_sheets(parts: Mapping[str, bytes]) -> dict[str, Look]:
    """By a sheet's name, given the workbook's files by their paths in lower case."""
    styles = list(_formats(parts.get("xl/styles.xml", b"")))
    relations = _elements(parts.get("xl/_rels/workbook.xml.rels", b""), "Relationship")
    paths = {one.get("Id"): one.get("Target", "").lower().removeprefix("/xl/") for one in relations}
    looks = {}
    for sheet in _elements(parts["xl/workbook.xml"], "sheet"):
        relation = next((str(value) for key, value in sheet.items() if str(key).endswith("}id")), None)
        xml = parts.get(f"xl/{paths.pop(relation, '')}", b"")
        looks[sheet.get("name", "")] = _look(xml, styles)
    return looks


def _formats(xml: bytes) -> Iterator[str]:
    """Of each cell style. Empty for General."""
    codes = dict(number_formats.BUILT_IN)
    for element in _elements(xml, "numFmt", "xf"):
        parent, number = element.getparent(), element.get("numFmtId", "")
        within = "" if parent is None else etree.QName(parent).localname
        if within == "numFmts":
            codes[number] = element.get("formatCode", "")
        elif within == "cellXfs":
            yield codes.get(number, "")


def _look(xml: bytes, styles: list[str]) -> Look:
    look = Look()
    codes = {str(number): code for number, code in enumerate(styles) if code}
    if not (codes or _HIDDEN_COLUMN.search(xml)):
        return look
    for element in _elements(xml, "col", "c"):
        ends = element.get("min", ""), element.get("max", "")
        if element.get("hidden") in ("1", "true") and all(end.isdecimal() and len(end) < 9 for end in ends):
            look.hidden.append(range(int(ends[0]) - 1, int(ends[1])))
        elif (code := codes.get(element.get("s", "0"))) and (at := _ADDRESS.fullmatch(element.get("r", ""))):
            look.formats[int(at[2]) - 1, column_number(at[1]) - 1] = code
    return look


def _elements(xml: bytes, *names: str) -> Iterator[etree._Element]:
    """One at a time, so that a large sheet is never held as a tree."""
    tags = [f"{{*}}{name}" for name in (*names, "row")]
    for _, element in etree.iterparse(io.BytesIO(xml), tag=tags, resolve_entities=False) if xml else ():
        if not element.tag.endswith("}row"):
            yield element
        element.clear()
