from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.http import Http404

from intents import access
from intents.errors import Refused
from intents.management import users
from intents.services import tokens


class Command(BaseCommand):
    help = "Prints a new API token that acts as USER."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER")
        parser.add_argument("--name", default="Command line", help="what the account page calls it")
        parser.add_argument("--chat", metavar="SLUG", help="limit it to chatting with this domain")

    def handle(self, *, user: str, name: str, chat: str | None, **_: Any) -> str:
        holder = users.named(user)
        try:
            domain = None if chat is None else access.get_domain(holder, chat)
            return tokens.create(holder, name=name, domain=domain)
        except Http404:
            raise CommandError(f"{user} is no member of a domain “{chat}”. Check its address.") from None
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
