import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.settings")
application = get_wsgi_application()

# Before the server takes requests, so that no customer's message waits for these imports.
for module in ("studio.urls", "intents.services.speaker"):
    import_module(module)
