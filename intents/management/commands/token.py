from typing import Any

from django.core.management import BaseCommand, CommandParser

from intents.management import users
from intents.services import tokens


class Command(BaseCommand):
    help = "Prints a new API token that acts as USER."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER")

    def handle(self, *, user: str, **_: Any) -> str:
        return tokens.create(users.named(user))
