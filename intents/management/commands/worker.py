import argparse
import os
import threading
from typing import Any

import celery
from django.core.management import BaseCommand, CommandParser

from intents.models.jobs import QUEUES
from intents.services import presence


class Command(BaseCommand):
    help = "Runs a Celery worker for one queue. It takes one job at a time; run more for more."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=QUEUES)
        parser.add_argument("--until-input-closes", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *, queue: str, until_input_closes: bool, **_: Any) -> None:
        if until_input_closes:
            threading.Thread(target=_end_with_input, daemon=True).start()
        worker = celery.current_app.Worker(
            hostname=f"{queue}-{os.getpid()}@%h",
            queues=[queue],
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        with presence.shown(queue):
            worker.start()


def _end_with_input() -> None:
    """`up` holds the other end, so the worker goes with it even after `kill -9`. Its job is tried again."""
    os.read(0, 1)
    os._exit(0)
