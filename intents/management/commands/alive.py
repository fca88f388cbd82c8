import socket
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from intents.models.jobs import DUTIES
from intents.selectors import workers


class Command(BaseCommand):
    help = "Fails unless this machine has a living worker for DUTY. For a container's health check."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("duty", choices=DUTIES)

    def handle(self, *, duty: str, **_: Any) -> None:
        if not workers.alive().filter(duty=duty, host=socket.gethostname()).exists():
            raise CommandError(f"No {duty} worker is alive on this machine.")
