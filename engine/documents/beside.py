"""The documents among the files of a corpus."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from engine.documents import folder
from engine.documents.extracted import Skipped
from engine.documents.reading import SUFFIXES
from engine.formats import archive, gathering

PROSE = tuple(set(SUFFIXES) - {".csv", ".tsv", ".xlsx"})  # a table is more likely a broken corpus

_FOR_READERS = (".pdf", ".docx")
_HOUSEKEEPING = re.compile(
    r"(?:^|/)(?:(?:tests?|results|models)/|(?:readme|licen[cs]e|copying|notice|change(?:log|s)|contributing"
    r"|authors|credits|code.of.conduct|requirements(?:[-_]\w+)?(?=\.txt))(?:\.[a-z-]+)+$)",
    re.IGNORECASE,
)


def documents(given: Sequence[folder.File], unread: Collection[str]) -> dict[str, bytes]:
    """Of the files that no corpus reader took, those that the bot may quote, by path.

    A README is for whoever keeps the project. Where there is code, so are its other pages and notes.
    """
    suffixes = _FOR_READERS if any(name.endswith(gathering.CODE) for name in unread) else PROSE
    if not (wanted := {name for name in unread if name.lower().endswith(suffixes)}):
        return {}
    files = dict(_opened(given))
    return {
        name: files[name]
        for name, inside in archive.without_parent(files).items()
        if name in wanted and files[name] and not _HOUSEKEEPING.search(inside)
    }


def _opened(given: Iterable[folder.File]) -> Iterator[folder.File]:
    for name, data in given:
        if archive.is_archive(data, name):
            yield from (file for file in folder.unzipped(data, name) if not isinstance(file, Skipped))
        else:
            yield name, data
