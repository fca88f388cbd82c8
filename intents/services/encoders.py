"""The pretrained option's encoder: fetched once by a worker, and from then on read from the studio's data."""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.files.storage import default_storage

from engine.errors import BundleError, EngineError
from intents.errors import Refused
from intents.models.retrieval import StoredEncoder
from intents.services import files

if TYPE_CHECKING:
    from engine.encoder import Encoder


def stored() -> StoredEncoder:
    """The operator's choice. Unsaved, if no worker has tried to fetch it."""
    from engine.encoder import DEFAULT

    name = settings.ENCODER or DEFAULT
    return StoredEncoder.objects.filter(name=name).first() or StoredEncoder(name=name)


def require_installed() -> None:
    if not find_spec("tokenizers"):
        message = "The pretrained option is not installed. Ask whoever runs the studio for"
        raise Refused(f"{message}: pip install 'intent-studio[pretrained]'", "pretrained-missing")


def provide() -> str:
    """The name of its archive. Only for workers, since the first call may download it."""
    from engine.encoder import Encoder

    row, _ = StoredEncoder.objects.get_or_create(name=stored().name)
    if row.archive and default_storage.exists(row.archive):
        return row.archive
    unchanged = StoredEncoder.objects.filter(pk=row.pk, archive=row.archive)
    with TemporaryDirectory() as folder:
        try:
            Encoder.load(row.name).save(Path(folder))
        except EngineError as error:
            unchanged.update(archive="", error=str(error))
            raise
        archive = files.store_folder(None, "encoders", Path(folder))
    if not unchanged.update(archive=archive, error=""):  # another worker was quicker
        default_storage.delete(archive)
        return provide()
    return archive


@lru_cache(2)
def load(archive: str) -> "Encoder":
    from engine.encoder import Encoder

    try:
        return files.opened(archive, Encoder.load)
    except BundleError:
        StoredEncoder.objects.filter(archive=archive).update(archive="")  # the next job fetches it again
        raise
