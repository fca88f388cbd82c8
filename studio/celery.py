import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.settings")
# The web process runs Django's checks; a worker would import every page only to repeat them.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("studio", include=["intents.worker.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
