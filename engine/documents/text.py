"""Plain text, whose structure shows only in its lines."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from engine.documents.extracted import Extracted, escape, paragraph, starts_item, table

_RULE = re.compile(r"[-=_*~]{3,}")
_STOPS = tuple(".!?:;,。！？।؟")
_HEADING_WORDS = 10
_NARROWEST_WRAP = 40  # characters; shorter lines were broken on purpose


def read(content: str) -> Extracted:
    lines = [line.strip() for line in content.split("\n")]
    chunks = [list(chunk) for filled, chunk in groupby(lines, bool) if filled]
    blocks = []
    for number, chunk in enumerate(chunks):
        if _opens_with_heading(chunk, chunks[number + 1] if number + 1 < len(chunks) else []):
            blocks.append(f"{'##' if number else '#'} {escape(chunk.pop(0))}")
        blocks.extend(_blocks([line for line in chunk if not _RULE.fullmatch(line)]))
    return Extracted("", "\n\n".join(blocks))


def _opens_with_heading(chunk: list[str], following: list[str]) -> bool:
    first = chunk[0]
    if len(first.split()) > _HEADING_WORDS or _RULE.fullmatch(first):
        return False
    if len(chunk) > 1 and _RULE.fullmatch(chunk[1]):
        return True
    if first.endswith(_STOPS) or re.search(r"\t|: |\d|@|://", first) or starts_item(first):
        return False  # it states something
    if len(chunk) == 1:
        return not first[0].islower() and (
            len(following) > 1 or any(line.endswith(_STOPS) for line in following)
        )
    return first.isupper() and not chunk[1].isupper()


def _blocks(lines: list[str]) -> Iterator[str]:
    for tabs, group in groupby(lines, lambda line: 0 if starts_item(line) else line.count("\t")):
        run = list(group)
        if tabs and len(run) > 1:
            yield table([[cell.strip() for cell in line.split("\t")] for line in run])
        else:
            yield from map(paragraph, _unwrap(run))


def _unwrap(lines: list[str]) -> Iterator[str]:
    """Join the lines that an editor wrapped, and keep apart those that the writer broke."""
    width = max(_NARROWEST_WRAP, *map(len, lines))
    joined = [lines[0]]
    for previous, line in pairwise(lines):
        full = len(previous) + len(line.split()[0]) >= 0.9 * width and width <= 120
        runs_on = line[0].islower() and joined[0][0].isupper() and len(previous) >= _NARROWEST_WRAP / 2
        if starts_item(line) or re.match(r"\w[\w ]{0,24}: ", line) or not (full or runs_on):
            yield " ".join(joined)
            joined = []
        joined.append(line)
    yield " ".join(joined)
