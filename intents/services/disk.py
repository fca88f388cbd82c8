"""The data folder's disk: scratch folders on it, and the room that is kept for the database."""

import fcntl
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from engine.limits import MB
from intents.errors import Refused

FULL = "The studio's disk is full. Ask whoever runs the studio to make room, then try again."


class DiskFull(Refused):
    status = 507

    def __init__(self) -> None:
        super().__init__(FULL, "disk-full")


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA).free


def is_full(wanted_bytes: int = 0) -> bool:
    return free_bytes() - wanted_bytes < settings.DISK_RESERVE_MB * MB


def require_room(wanted_bytes: int) -> None:
    if is_full(wanted_bytes):
        raise DiskFull


@contextmanager
def scratch() -> Iterator[Path]:
    """In the data folder, since the system may sweep its temporary one under a running server."""
    (parent := settings.DATA / "unpacked").mkdir(exist_ok=True)
    _remove_abandoned(parent)
    with TemporaryDirectory(dir=parent) as folder, _locked(Path(folder)):
        yield Path(folder)


def _remove_abandoned(parent: Path) -> None:
    """A killed process leaves its folders, but not its locks on them."""
    for folder in parent.iterdir():
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - 60:  # a new one may not be locked yet
                with _locked(folder):
                    shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
