from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class IntentsConfig(AppConfig):
    name = "intents"
    verbose_name = "Intent Studio"

    def ready(self) -> None:
        # Importing registers their actions. A broken one stops the start, not someone's conversation.
        for module in settings.ACTION_MODULES:
            import_module(module.strip())
