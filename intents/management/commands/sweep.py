import logging
import time
from typing import Any

from django.core.management import BaseCommand
from django.db import DatabaseError, close_old_connections

from intents.services import recovery

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Keeps watch over jobs: sends again what nobody claimed, and retries what a dead worker held."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        while True:
            close_old_connections()
            try:
                recovery.sweep()
            except DatabaseError as error:
                logger.warning("The sweep could not use the database: %s", error)
            time.sleep(recovery.SWEEP_SECONDS)
