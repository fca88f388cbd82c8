"""A studio in this process, on an empty data folder, for the suites that time pages and services."""

import os
from functools import cache
from tempfile import TemporaryDirectory


@cache
def start() -> TemporaryDirectory[str]:
    """Call it before importing anything from `intents`. No worker runs, so jobs wait until they are run."""
    import django
    from django.core.management import call_command

    data = TemporaryDirectory()
    for name in ("DATABASE_URL", "BROKER_URL"):
        os.environ.pop(name, None)
    os.environ.update(DJANGO_SETTINGS_MODULE="studio.settings", STUDIO_DATA=data.name)
    django.setup()
    call_command("migrate", verbosity=0)
    return data
