"""Files and folders in Django's storage, so that web and workers need not share a disk."""

import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from engine import limits
from engine.errors import BundleError
from intents.errors import Refused
from intents.models import Domain

SCRATCH = "unpacked"  # in the data folder: the system may sweep its temporary one under a running server


def new_name(domain: Domain, kind: str, suffix: str = "") -> str:
    """Never used twice, so whatever is cached under it cannot go stale. It holds no user's text."""
    return f"domains/{domain.pk}/{kind}/{uuid.uuid4().hex}{suffix}"


def store(domain: Domain, kind: str, file: "File[Any]", suffix: str = "") -> str:
    return default_storage.save(new_name(domain, kind, suffix), file)


def require_size(file: "File[Any]", limit: int, *, field: str = "file") -> None:
    if not file.size:
        raise Refused(f"{file.name} is empty. Choose a file with something in it.", "empty-file", field=field)
    if file.size > limit:
        message = f"{file.name} is over the limit of {limit // limits.MB} MB. Split it into smaller files."
        raise Refused(message, "too-large", field=field)


def store_folder(domain: Domain, kind: str, folder: Path) -> str:
    with TemporaryFile() as file:
        with zipfile.ZipFile(file, "w") as archive:
            for path in sorted(folder.rglob("*")):
                archive.write(path, path.relative_to(folder))
        return store(domain, kind, File(file), ".zip")


@contextmanager
def unpacked(name: str) -> Iterator[Path]:
    """A stored folder, on this machine for the length of the block."""
    (scratch := settings.DATA / SCRATCH).mkdir(exist_ok=True)
    with TemporaryDirectory(dir=scratch) as folder:
        try:
            with default_storage.open(name) as file, zipfile.ZipFile(file) as archive:
                archive.extractall(folder)
        except (FileNotFoundError, zipfile.BadZipFile) as error:
            raise BundleError(
                f"The stored file {name} is missing or damaged. Train again.", "bundle-damaged"
            ) from error
        yield Path(folder)
