# Imported here so that every process which queues a job uses this app's broker.
from studio.celery import app as celery_app

__all__ = ["celery_app"]
