from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from intents.management import messages
from intents.services import backups


class Command(BaseCommand):
    help = "Reads a backup into this studio's database and storage, whichever kinds they are."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--replace", action="store_true", help="erase the studio that is there")

    def handle(self, *, file: Path, replace: bool, **_: Any) -> str:
        with messages.for_failures():
            manifest = backups.restore(file, replace=replace)
        return f"Restored {messages.contents(manifest)}, as of {manifest['made'][:19].replace('T', ' ')} UTC."
