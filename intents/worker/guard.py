"""Watches a job from the side: tells the sweep that it lives, and stops it at its limits."""

import faulthandler
import logging
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from django.conf import settings
from django.db import DatabaseError, connection

from engine.limits import MB
from intents.services import disk, jobs

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.25
GRACE_SECONDS = 15  # for a library call to return, before the whole worker goes


class OverLimit(BaseException):
    """Not an Exception, so that code which skips one bad file does not skip this."""


@contextmanager
def heartbeat(attempt: jobs.Attempt) -> Iterator[None]:
    """Beats even through one long library call."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(settings.BEAT_SECONDS):
            with suppress(jobs.Stopped, DatabaseError):
                attempt.update()
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()


@contextmanager
def limits(attempt: jobs.Attempt) -> Iterator[None]:
    """Raises OverLimit in the block, which must be on the main thread. Child processes count too."""
    seconds = 60 * settings.JOB_MINUTES[attempt.job.queue]
    deadline, worker = time.monotonic() + seconds, psutil.Process()
    allowed = worker.memory_info().rss + settings.JOB_MEMORY_MB * MB
    over, reason = threading.Event(), ""

    def watch() -> None:
        nonlocal reason
        while not reason:
            if over.wait(CHECK_SECONDS):
                return
            if time.monotonic() > deadline:
                reason = _too_long(attempt.job.queue)
            elif _memory(worker) > allowed:
                reason = (
                    f"The work was stopped at its memory limit of {settings.JOB_MEMORY_MB:,} MB. Give it less"
                    " at a time, or ask whoever runs the studio to raise STUDIO_JOB_MEMORY_MB."
                )
            elif disk.is_full():
                reason = disk.FULL
        signal.pthread_kill(main_thread, signal.SIGALRM)
        if not over.wait(GRACE_SECONDS):
            _end_worker(attempt, reason)

    def interrupt(*_: object) -> None:
        if not over.is_set():
            raise OverLimit(reason)

    main_thread, watcher = threading.get_ident(), threading.Thread(target=watch, daemon=True)
    before = signal.signal(signal.SIGALRM, interrupt)
    # A library call that keeps Python's lock stops the watcher too. This timer needs no lock.
    faulthandler.dump_traceback_later(seconds + 2 * GRACE_SECONDS, exit=True, file=2)
    try:
        watcher.start()
        yield
    finally:
        over.set()
        faulthandler.cancel_dump_traceback_later()
        watcher.join()
        signal.signal(signal.SIGALRM, before)


def _too_long(queue: str) -> str:
    return (
        f"The work was stopped at its time limit of {settings.JOB_MINUTES[queue]:g} minutes. Give it less"
        f" at a time, or ask whoever runs the studio to raise STUDIO_{queue.upper()}_MINUTES."
    )


def _memory(worker: psutil.Process) -> int:
    total = 0
    for process in (worker, *worker.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def _end_worker(attempt: jobs.Attempt, reason: str) -> None:
    """Whatever started the worker starts another, and the sweep fails the job with this reason."""
    logger.error("%s does not stop, so its worker ends. %s", attempt.job, reason)
    with suppress(jobs.Stopped, DatabaseError):
        attempt.update(error=reason)
    os._exit(1)
