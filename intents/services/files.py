"""Files and folders in Django's storage, so that web and workers need not share a disk."""

import uuid
import weakref
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, TypeVar

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from engine import limits
from engine.errors import BundleError
from intents.errors import Refused
from intents.models import Domain

T = TypeVar("T")

SCRATCH = "unpacked"  # in the data folder: the system may sweep its temporary one under a running server


def new_name(domain: Domain | None, kind: str, suffix: str = "") -> str:
    """Never used twice, so whatever is cached under it cannot go stale. It holds no user's text."""
    owner = f"domains/{domain.pk}/" if domain else ""
    return f"{owner}{kind}/{uuid.uuid4().hex}{suffix}"


def store(domain: Domain | None, kind: str, file: "File[Any]", suffix: str = "") -> str:
    return default_storage.save(new_name(domain, kind, suffix), file)


def require_size(file: "File[Any]", limit: int, *, field: str = "file") -> None:
    if not file.size:
        raise Refused(f"{file.name} is empty. Choose a file with something in it.", "empty-file", field=field)
    if file.size > limit:
        message = f"{file.name} is over the limit of {limit // limits.MB} MB. Split it into smaller files."
        raise Refused(message, "too-large", field=field)


def store_folder(domain: Domain | None, kind: str, folder: Path) -> str:
    """Not deflated: weights hardly shrink, and an encoder would take seconds."""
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


def opened(name: str, load: Callable[[Path], T]) -> T:
    """Loads a stored folder, which stays unpacked while the result lives, since that may read it later."""
    with ExitStack() as stack:
        loaded = load(stack.enter_context(unpacked(name)))
        weakref.finalize(loaded, stack.pop_all().close)
        return loaded
