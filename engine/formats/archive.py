"""Reading a zip in memory, within the limits. Nothing in it is ever written to disk."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os.path import commonprefix

from engine import limits
from engine.errors import FormatError

_JUNK = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__", "node_modules"}
_ENTRY = b"PK\x01\x02"  # starts each entry in a zip's directory
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}


def is_junk(path: str) -> bool:
    """What systems and editors leave beside people's files."""
    return any(part.startswith((".", "~$")) or part.lower() in _JUNK for part in path.split("/"))


def without_parent(paths: Iterable[str]) -> dict[str, str]:
    """Each path from the innermost folder that holds them all."""
    split = {path: path.split("/") for path in paths}
    shared = len(commonprefix([parts[:-1] for parts in split.values()]))  # noqa: RUF071, these are lists
    return {path: "/".join(parts[shared:]) for path, parts in split.items()}


def is_zip(data: bytes) -> bool:
    """True of DOCX and XLSX files too."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_archive(data: bytes, name: str) -> bool:
    """A zip of files, as opposed to one office document. FormatError if it is damaged or past a limit."""
    if not is_zip(data):
        return False
    with _opened(data, name) as archive:
        return _OFFICE_PARTS.isdisjoint(archive.namelist())


def paths(data: bytes, name: str) -> list[str]:
    """Of the files in a zip. Empty for anything else."""
    if not is_archive(data, name):
        return []
    return [path for path, _ in unpack(data, name, wanted=lambda path, size: False)]


def unpack(
    data: bytes, name: str, *, wanted: Callable[[str, int], bool] = lambda path, size: True
) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content, one at a time; empty unless `wanted`. The limits are checked first."""
    with _opened(data, name) as archive:
        for entry in archive.infolist():
            path = _path(entry)
            if entry.is_dir() or not path or is_junk(path):
                continue
            if entry.flag_bits & _ENCRYPTED:
                raise FormatError(f"{name} has a password. Zip the files without one.", code="encrypted")
            # Only these two stop at the size that the entry declares, whatever it really holds.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FormatError(
                    f"{name} is packed in an unusual way. Zip the files with the usual method, Deflate.",
                    code="bad-zip",
                )
            with archive.open(entry) as stream:
                content = stream.read(entry.file_size if wanted(path, entry.file_size) else 0)
            yield path, content


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[zipfile.ZipFile]:
    # Counted in the bytes, since listing the entries is what would take the memory.
    if data.count(_ENTRY) > limits.ARCHIVE_ENTRIES:
        raise FormatError(
            f"{name} holds more than the limit of {limits.ARCHIVE_ENTRIES:,} files. Split it.",
            code="too-many",
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.ARCHIVE_UNPACKED_BYTES:
                raise FormatError(
                    f"{name} unpacks to more than the limit of "
                    f"{limits.ARCHIVE_UNPACKED_BYTES // limits.MB} MB. Split it.",
                    code="too-large",
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise FormatError(
            f"{name} is a damaged or incomplete zip. Download or save it again.", code="bad-zip"
        ) from error


def _path(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so
        name = name.encode("cp437", errors="replace").decode(errors="replace")
    return "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
