"""A studio in this process, on an empty data folder, for the suites that time pages and services."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from bench import timing


class Cost(NamedTuple):
    ms: float
    queries: int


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


def cost(call: Callable[[int], object], rounds: int, settle: Callable[[], None] = lambda: None) -> Cost:
    """The median time of a call that is warm. Each is given its number, from 0 to `rounds`."""
    from django.core.cache import cache as remembered
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    call(0)
    settle()
    ms = timing.median_ms(call, range(1, rounds))
    remembered.clear()  # the most queries that it takes, as after an edit
    with CaptureQueriesContext(connection) as queries:
        call(rounds)
    return Cost(ms, len(queries))


def checked(response: Any) -> Any:
    if response.status_code != 200:
        raise SystemExit(f"{response.request['PATH_INFO']} answered {response.status_code}.")
    return response


def beside_a_writer(work: Callable[[], object]) -> tuple[float, float]:
    """The seconds that the work takes, and the longest wait of another thread that writes every 50 ms."""
    from django.db import connection, transaction

    done, waits = threading.Event(), [0.0]

    def write() -> None:
        connection.cursor().execute("PRAGMA busy_timeout = 600000")  # a wait is to be measured, not cut short
        while not done.wait(0.05):
            asked = time.perf_counter()
            with transaction.atomic():
                waits.append(time.perf_counter() - asked)
        connection.close()

    with ThreadPoolExecutor() as pool:
        writer = pool.submit(write)
        try:
            seconds = timing.seconds(work)  # here, since a job's time limit needs the main thread
        finally:
            done.set()
        writer.result()
    return seconds, max(waits)
