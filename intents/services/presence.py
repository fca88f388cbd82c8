"""Workers and the sweep say that they live, for the status page and health checks."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from intents.models import Worker


@contextmanager
def shown(duty: str) -> Iterator[None]:
    me = {"duty": duty, "host": socket.gethostname(), "pid": os.getpid()}
    started_at, over = timezone.now(), threading.Event()

    def beat() -> None:
        while not over.is_set():
            seen = {"started_at": started_at, "seen_at": timezone.now()}
            with suppress(DatabaseError):
                if not Worker.objects.filter(**me).update(**seen):
                    Worker.objects.create(**me, **seen)
            connection.close_if_unusable_or_obsolete()
            over.wait(settings.BEAT_SECONDS)
        with suppress(DatabaseError):
            Worker.objects.filter(**me).delete()

    (beater := threading.Thread(target=beat, daemon=True)).start()
    try:
        yield
    finally:
        over.set()
        beater.join()


def forget_dead() -> None:
    Worker.objects.filter(seen_at__lt=timezone.now() - timedelta(days=1)).delete()


def forget_all() -> None:
    Worker.objects.all().delete()
