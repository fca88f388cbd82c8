"""Tries what the studio depends on, for the status page."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

import celery
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.template.defaultfilters import filesizeformat

from intents.services import disk, files

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Part:
    name: str
    what: str
    problem: str = ""


def parts() -> list[Part]:
    embedded = not settings.CELERY_BROKER_URL.startswith("redis")
    no_broker = "The broker does not answer. New jobs wait until it is back."
    no_storage = "Files cannot be stored. Uploads and trainings fail."
    no_room = f"Under {settings.DISK_RESERVE_MB:,} MB of the disk is free, so uploads and jobs are refused."
    storage = f"The S3 bucket {settings.S3_BUCKET}" if settings.S3_BUCKET else str(settings.MEDIA_ROOT)
    return [
        Part("Database", connection.display_name),
        Part("Broker", "Embedded" if embedded else "Redis", "" if _works(_connect) else no_broker),
        Part("Files", storage, "" if _works(_store) else no_storage),
        Part("Disk", f"{filesizeformat(disk.free_bytes())} free", no_room if disk.is_full() else ""),
    ]


def _works(probe: Callable[[], None]) -> bool:
    try:
        probe()
    except Exception:  # each client library has errors of its own
        logger.exception("A probe of the status page failed")
        return False
    return True


def _connect() -> None:
    with celery.current_app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)


def _store() -> None:
    default_storage.delete(default_storage.save(files.new_name(None, "probes"), ContentFile(b"probe")))
