"""A version's bundle, ready to serve."""

from typing import TYPE_CHECKING

from engine.errors import BundleError
from intents.models import ModelVersion
from intents.services import files, loaded

if TYPE_CHECKING:
    from engine.bundle import Bundle


def load(version: ModelVersion) -> "Bundle":
    try:
        return loaded.get(version.bundle.name or "", _open)
    except BundleError as error:
        message = f"The files of {version} are missing or damaged. Train again, and publish the new version."
        raise BundleError(message, error.code) from error


def _open(archive: str) -> "Bundle":
    from engine.bundle import Bundle

    return files.opened(archive, Bundle.load)
