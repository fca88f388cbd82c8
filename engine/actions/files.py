"""Four file actions, confined to one flat folder for each conversation."""

import tempfile
from functools import cache
from pathlib import Path

import regex

from engine.actions.base import ActionError, Conversation

MOST_FILES = 100
WORKSPACE_BYTES = 1024 * 1024
_SHOWN_CHARACTERS = 2_000
# One plain name that every system takes: no folder, drive, leading dot or Windows device.
_NAME = regex.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))\w(?:[\w .,()&'+-]*[\w)])?")


def create_file(conversation: Conversation, filename: object, content: object = "") -> None:
    path, data = _path(conversation, filename), str(content).encode()
    if path.exists():
        raise ActionError(f"There is already a file named {path.name}.")
    files = _files(conversation)
    if len(files) >= MOST_FILES or sum(file.stat().st_size for file in files) + len(data) > WORKSPACE_BYTES:
        raise ActionError(f"The workspace is full: it holds {MOST_FILES} files and 1 MB at most.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)


def read_file(conversation: Conversation, filename: object) -> dict[str, str]:
    with _existing(conversation, filename).open(encoding="utf-8", errors="replace") as file:
        content = file.read(_SHOWN_CHARACTERS)
        return {"content": content + "…" * bool(file.read(1)) or "(empty)"}


def delete_file(conversation: Conversation, filename: object) -> None:
    _existing(conversation, filename).unlink()


def list_files(conversation: Conversation) -> dict[str, str]:
    return {"files": ", ".join(file.name for file in _files(conversation)) or "(none)"}


@cache
def _temporary() -> tempfile.TemporaryDirectory[str]:
    """Removed when the process ends."""
    return tempfile.TemporaryDirectory(prefix="intent-workspaces-")


def _workspace(conversation: Conversation) -> Path:
    return (conversation.workspaces or Path(_temporary().name)) / conversation.id


def _files(conversation: Conversation) -> list[Path]:
    return sorted(
        path for path in _workspace(conversation).glob("*") if path.is_file() and not path.is_symlink()
    )


def _path(conversation: Conversation, filename: object) -> Path:
    name = "" if filename is None else str(filename).strip("\"'“”‘’`")
    if not _NAME.fullmatch(name) or len(name.encode()) > 200:
        raise ActionError("Only a plain file name such as notes.txt is allowed, with no folder in it.")
    path = _workspace(conversation) / name
    if path.is_symlink():
        raise ActionError(f"{name} is a link, and links are not followed.")
    return path


def _existing(conversation: Conversation, filename: object) -> Path:
    path = _path(conversation, filename)
    if not path.is_file():
        raise ActionError(f"There is no file named {path.name}.")
    return path
