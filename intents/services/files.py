"""Files and folders in Django's storage, so that web and workers need not share a disk."""

import errno
import lzma
import posixpath
import uuid
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from engine import limits
from engine.errors import BundleError
from intents import storage_errors
from intents.errors import Refused
from intents.models import Domain
from intents.services import disk

T = TypeVar("T")

# What zipfile raises, depending on which byte is wrong.
DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def new_name(domain: Domain | None, kind: str, suffix: str = "") -> str:
    """Never used twice, so whatever is cached under it cannot go stale. It holds no user's text."""
    owner = f"domains/{domain.pk}/" if domain else ""
    return f"{owner}{kind}/{uuid.uuid4().hex}{suffix}"


def store(domain: Domain | None, kind: str, file: "File[Any]", suffix: str = "") -> str:
    if not settings.S3_BUCKET:
        disk.require_room(file.size)
    name = new_name(domain, kind, suffix)
    try:
        return default_storage.save(name, file)
    except OSError:
        default_storage.delete(name)  # half a file would keep the disk full
        raise


def walk(folder: str = "") -> Iterator[str]:
    """The names of all stored files under a folder."""
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (posixpath.join(folder, name) for name in names)
    for name in folders:
        yield from walk(posixpath.join(folder, name))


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
    with disk.scratch() as folder:
        try:
            with default_storage.open(name) as file, zipfile.ZipFile(file) as archive:
                archive.extractall(folder)
        except (*DAMAGED_ZIP, OSError) as error:
            # A wrong offset in a zip shows as EINVAL. Any other OSError is the disk's fault, not the file's.
            code = getattr(error, "errno", None)
            if code not in (None, errno.ENOENT, errno.EINVAL) or storage_errors.is_from_s3(error):
                raise
            raise BundleError(
                "A stored file is missing or damaged. Train again.", "bundle-damaged"
            ) from error
        yield folder


def opened(name: str, load: Callable[[Path], T]) -> T:
    """Loads a stored folder, which stays unpacked while the result lives, since that may read it later."""
    with ExitStack() as stack:
        loaded = load(stack.enter_context(unpacked(name)))
        weakref.finalize(loaded, stack.pop_all().close)
        return loaded
