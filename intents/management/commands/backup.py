from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from intents.management import messages
from intents.services import backups


class Command(BaseCommand):
    help = "Writes the whole studio, as of one moment, to the zip FILE. The studio can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *, file: Path, **_: Any) -> str:
        with messages.for_failures():
            manifest = backups.write(file)
        for name in manifest["missing"]:
            self.stderr.write(f"Not in the storage, so not in the backup: {name}")
        return f"Wrote {messages.contents(manifest)} to {file}. It holds secrets, so keep it safe."
