import logging
import time
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import DatabaseError, close_old_connections

from intents.services import deleted_domains, recovery, retention, sources

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Keeps watch: revives lost jobs, refreshes pages that are due, and purges deleted domains."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        while True:
            close_old_connections()
            for duty in (recovery.sweep, sources.refresh_due, deleted_domains.purge, retention.expire):
                try:
                    duty()
                except DatabaseError as error:
                    logger.warning("The sweep could not use the database: %s", error)
                except OSError as error:
                    logger.warning("The sweep could not use the storage: %s", error)
            time.sleep(settings.BEAT_SECONDS)
