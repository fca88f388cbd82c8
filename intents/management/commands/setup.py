from typing import Any

from django.core.management import BaseCommand, call_command

from intents.services import first_start


class Command(BaseCommand):
    help = "Migrates. The first time, also creates the user admin and the demo domain."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        call_command("migrate", verbosity=0)
        first_start.welcome()
