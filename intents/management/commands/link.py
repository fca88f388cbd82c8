from typing import Any

from django.core.management import BaseCommand, CommandParser

from intents.management import users


class Command(BaseCommand):
    help = "Prints a single-use link that signs USER in."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER")
        parser.add_argument("--url", default="http://127.0.0.1:8000", help="the studio's address")

    def handle(self, *, user: str, url: str, **_: Any) -> str:
        return users.sign_in_link(users.named(user), url)
