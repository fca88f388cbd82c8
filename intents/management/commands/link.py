from typing import Any

from django.core.management import BaseCommand, CommandParser

from intents.management import users


class Command(BaseCommand):
    help = "Prints a single-use link that signs USER in."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER")
        parser.add_argument("--url", default="http://127.0.0.1:8000", help="the studio's address")
        parser.add_argument("--reset", action="store_true", help="have the link ask for a new password")

    def handle(self, *, user: str, url: str, reset: bool, **_: Any) -> str:
        return (users.reset_link if reset else users.sign_in_link)(users.named(user), url)
