import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import OperationalError, close_old_connections

from intents.services import deleted_domains, presence, recovery, retention, sources

logger = logging.getLogger(__name__)

_CHORES: list[Callable[[], object]] = [
    recovery.sweep,
    recovery.take_back_abandoned,
    sources.refresh_due,
    deleted_domains.purge,
    retention.expire,
    presence.forget_dead,
]


class Command(BaseCommand):
    help = "Keeps watch: revives lost jobs, refreshes pages that are due, and removes what has expired."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        with presence.shown("sweep"):
            while True:
                for chore in _CHORES:
                    _do(chore)
                time.sleep(settings.BEAT_SECONDS)


def _do(chore: Callable[[], object]) -> None:
    try:
        close_old_connections()
        chore()
    except (OperationalError, OSError) as error:
        logger.warning("The sweep could not use the database or the storage: %s", error)
    except Exception:  # lost jobs must be revived whatever becomes of the other chores
        logger.exception("A chore of the sweep failed")
