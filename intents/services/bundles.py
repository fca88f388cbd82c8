"""A version's bundle, ready to serve."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import BundleError
from engine.results import Json
from intents.models import ModelVersion
from intents.services import files, loaded

if TYPE_CHECKING:
    from engine.bundle import Bundle


def load(version: ModelVersion) -> "Bundle":
    try:
        return loaded.get(version.bundle.name or "", _open)
    except BundleError as error:
        message = f"The files of {version} are missing or damaged. Train again."
        raise BundleError(message, error.code) from error


def is_whole(version: ModelVersion) -> bool:
    """As it is stored now, whatever a process has in memory."""
    from engine.bundle import Bundle

    try:
        with files.unpacked(version.bundle.name or "") as folder:
            Bundle.load(folder)
    except BundleError:
        return False
    return True


def replace(version: ModelVersion, bundle: Path, manifest: Json) -> None:
    stored = files.store_folder(version.domain, "bundles", bundle)
    ModelVersion.objects.filter(pk=version.pk).update(bundle=stored, manifest=manifest)
    version.bundle.delete(save=False)


def _open(archive: str) -> "Bundle":
    from engine.bundle import Bundle

    return files.opened(archive, Bundle.load)
