"""From uploads, zips and folders to a flat list of files."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from engine import limits
from engine.errors import FormatError
from engine.formats import archive
from engine.formats.file import File, require_size

SUFFIXES = (
    *(".json", ".jsonl", ".ndjson", ".yml", ".yaml", ".md", ".txt"),
    *(".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".chatito", ".zip", ""),
)
CODE = (".py", ".js", ".ts")
DOMAIN_MANIFEST = "intent-studio.json"  # marks a whole domain, whose other files are sources and tests


def may_be_corpus(name: str) -> bool:
    """Among several files, pictures, models and code are not opened."""
    return PurePosixPath(name).suffix.lower() in SUFFIXES


def _is_wanted(name: str, size: int) -> bool:
    if wanted := may_be_corpus(name):
        require_size(name, size)
    return wanted


def files(given: Iterable[tuple[str, bytes]], language: str) -> list[File]:
    """Zips are opened, and so are zips directly inside them, as a downloaded repository has."""
    found: list[File] = []
    total = 0

    def add(name: str, data: bytes, depth: int) -> None:
        nonlocal total
        file = File(data, name, language)
        total += len(data)
        if total > limits.ARCHIVE_UNPACKED_BYTES or len(found) >= limits.ARCHIVE_ENTRIES:
            raise FormatError(
                f"{name}: the files are past the limit of {limits.ARCHIVE_UNPACKED_BYTES // limits.MB} MB "
                f"or {limits.ARCHIVE_ENTRIES:,} files in all. Import fewer at once.",
                code="too-large",
            )
        if depth < 2 and archive.is_archive(data, name):
            for path, content in archive.unpack(data, name, wanted=_is_wanted):
                add(f"{name}/{path}" if depth else path, content, depth + 1)
        else:
            found.append(file)

    for name, data in given:
        add(name, data, 0)
    for file in found:
        if (path := PurePosixPath(file.name)).name == DOMAIN_MANIFEST:
            corpus = str(path.with_name("nlg_intents.json"))
            return [other for other in found if other.name == corpus]
    if len(found) > 1:
        for file in found:
            file.place = file.name
    return found


def at(path: Path) -> Iterator[tuple[str, bytes]]:
    if not path.is_dir():
        yield path.name, _content(path)
        return
    for folder, folders, names in os.walk(path):
        is_environment = "pyvenv.cfg" in names
        folders[:] = [] if is_environment else sorted(name for name in folders if not archive.is_junk(name))
        for name in sorted(names):
            if not archive.is_junk(name) and not is_environment and (file := Path(folder, name)).is_file():
                yield file.relative_to(path).as_posix(), _content(file) if may_be_corpus(name) else b""


def _content(path: Path) -> bytes:
    try:
        require_size(path.name, path.stat().st_size)
        with path.open("rb") as stream:
            return stream.read(limits.CORPUS_BYTES + 1)  # a pipe states no size
    except OSError as error:
        raise FormatError(
            f"{path} cannot be read: {error.strerror}. Give the path of a corpus file.", code="unreadable"
        ) from error
