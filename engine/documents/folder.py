"""Read every document in a folder or a zip."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from engine import limits
from engine.corpus import Document
from engine.documents.extracted import Extracted, Skipped
from engine.documents.reading import SUFFIXES, read, require_size
from engine.errors import DocumentError, FormatError
from engine.formats import archive

File = tuple[str, bytes]


def read_folder(path: Path, *, language: str = "en") -> tuple[list[Document], list[DocumentError]]:
    """The documents in a folder, a zip or one file, and an error for each file that could not be read.

    An id is the relative path, without its suffix unless two would then collide.
    """
    if not path.exists():
        raise DocumentError(
            f"{path} does not exist. Name a folder or a zip of documents, or one document.", "not-found"
        )
    zipped = path.is_file() and is_zip_name(path.name)
    if zipped:
        require_size(path.stat().st_size, limits.CORPUS_BYTES)
    texts: dict[str, Extracted] = {}
    errors = []
    for file in unzipped(path.read_bytes(), path.name) if zipped else _files(path):
        try:
            if isinstance(file, Skipped):
                raise DocumentError(f"{file.name}: {file.reason}", file.code)
            texts[file[0]] = read(file[1], filename=file[0], language=language)
        except DocumentError as error:
            errors.append(error)
    names = unwrapped(texts) if zipped else {name: name for name in texts}
    stems = Counter(map(_stem, names.values())) + Counter(
        name for name in names.values() if name != _stem(name)
    )
    documents = [
        Document(
            name if stems[_stem(name)] > 1 else _stem(name),
            texts[key].title,
            texts[key].markdown,
            collection=collection_of(name),
        )
        for key, name in sorted(names.items(), key=lambda pair: pair[1].split("/"))
    ]
    return documents, errors


def is_zip_name(name: str) -> bool:
    """By name, since a DOCX is a zip too and is read by its content whatever it is called."""
    return name.lower().endswith(".zip")


def unzipped(data: bytes, name: str) -> Iterator[File | Skipped]:
    """One file at a time. DocumentError if the zip is damaged or past a limit."""
    seen: set[str] = set()
    try:
        for path, content in archive.unpack(data, name):
            try:
                _require_suffix(path)
                require_size(len(content))
                if path in seen:
                    raise DocumentError("The zip has another file of this name.", "repeated")
            except DocumentError as error:
                yield Skipped(path, str(error), error.code)
            else:
                seen.add(path)
                yield path, content
    except FormatError as error:
        raise DocumentError(str(error), error.code) from error


def unwrapped(paths: Collection[str]) -> dict[str, str]:
    """Each path without the one folder around all the others, which zipping a folder of folders adds."""
    parts = [path.split("/") for path in paths]
    wrapped = len({part[0] for part in parts}) == 1 and any(len(part) > 2 for part in parts)
    return {path: path.split("/", 1)[-1] if wrapped else path for path in paths}


def collection_of(path: str) -> str:
    """The top folder's name or, for a file in no folder, its own."""
    return _stem(path).split("/")[0]


def _stem(path: str) -> str:
    return path.removesuffix(PurePosixPath(path).suffix)


def _files(path: Path) -> Iterator[File | Skipped]:
    root = path if path.is_dir() else path.parent
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = file.relative_to(root).as_posix()
        try:
            if file != path:
                if file.is_dir() or archive.is_junk(name):
                    continue
                _require_suffix(name)
            if not file.is_file():
                raise DocumentError("It is not an ordinary file.", "unreadable")
            require_size(file.stat().st_size)
            yield name, file.read_bytes()
        except DocumentError as error:
            yield Skipped(name, str(error), error.code)
        except OSError as error:
            yield Skipped(name, f"It cannot be opened ({error.strerror}).", "unreadable")


def _require_suffix(name: str) -> None:
    if PurePosixPath(name).suffix.lower() not in ("", *SUFFIXES):
        message = "Only PDF, DOCX, HTML, Markdown, reStructuredText, text and tables are read."
        raise DocumentError(message, "unsupported-type")
