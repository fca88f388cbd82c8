"""Read every document in a folder."""

from collections import Counter
from pathlib import Path

from engine.corpus import Document
from engine.documents.reading import SUFFIXES, read, require_size
from engine.errors import DocumentError


def read_folder(path: Path, *, language: str = "en") -> tuple[list[Document], list[DocumentError]]:
    """The documents under a folder, or in one file, and an error for each file that could not be read.

    An id is the relative path, without its suffix unless two would then collide. The collection is the
    top sub-folder's name, or the file's stem when it lies directly in the folder.
    """
    if not path.exists():
        raise DocumentError(
            f"{path} does not exist. Name a folder of documents, or one document.", "not-found"
        )
    root = path if path.is_dir() else path.parent
    names = _visible_files(path) if path.is_dir() else [Path(path.name)]
    stems = Counter(name.with_suffix("") for name in names)
    taken = set(names)
    documents, errors = [], []
    for name in names:
        try:
            data = _bytes(root, name, any_suffix=not path.is_dir())
            extracted = read(data, filename=name.as_posix(), language=language)
        except DocumentError as error:
            errors.append(error)
            continue
        stem = name.with_suffix("")
        key = name if stems[stem] > 1 or stem in taken else stem
        documents.append(
            Document(key.as_posix(), extracted.title, extracted.markdown, collection=stem.parts[0])
        )
    return documents, errors


def _visible_files(folder: Path) -> list[Path]:
    """Without hidden files, Word's lock files and what macOS adds to archives."""
    names = sorted(file.relative_to(folder) for file in folder.rglob("*") if not file.is_dir())
    return [
        name for name in names if not any(part.startswith((".", "~$", "__MACOSX")) for part in name.parts)
    ]


def _bytes(root: Path, name: Path, *, any_suffix: bool) -> bytes:
    file = root / name
    try:
        if not any_suffix and name.suffix.lower() not in ("", *SUFFIXES):
            raise DocumentError(
                f"Only {', '.join(SUFFIXES)} files are read from a folder.", "unsupported-type"
            )
        if not file.is_file():
            raise DocumentError("It is not an ordinary file.", "unreadable")
        require_size(file.stat().st_size)
        return file.read_bytes()
    except DocumentError as error:
        raise DocumentError(f"{name.as_posix()}: {error}", error.code) from error
    except OSError as error:
        raise DocumentError(
            f"{name.as_posix()}: It cannot be opened ({error.strerror}).", "unreadable"
        ) from error
