import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection

from engine.errors import EngineError
from intents.models import Job
from intents.services import checking, imports, indexing, jobs, previews, recovery, uploads
from intents.worker import training

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5


def run(job_id: int) -> None:
    attempt = jobs.claim(job_id)
    if attempt is None:
        return
    with _heartbeat(attempt), suppress(jobs.Stopped):
        try:
            _WORK[Job.Kind(attempt.job.kind)](attempt)
        except jobs.Stopped:
            pass
        except jobs.Died:
            recovery.retry_or_fail(attempt)
        except EngineError as error:
            recovery.fail(attempt, str(error))
        except OSError as error:
            logger.exception("%s failed", attempt.job)
            recovery.fail(attempt, f"A file could not be read or written: {error.strerror or error}.")
        except Exception:
            logger.exception("%s failed", attempt.job)
            recovery.fail(
                attempt, "Something went wrong inside the studio. The worker's log has the details."
            )
    training.tidy()


def _preview(attempt: jobs.Attempt) -> None:
    attempt.finish(previews.run(attempt))
    uploads.drop_forgotten()


def _import(attempt: jobs.Attempt) -> None:
    attempt.finish(imports.run(attempt))


def _check(attempt: jobs.Attempt) -> None:
    checking.run(attempt.job.domain)
    attempt.finish({})


_WORK = {
    Job.Kind.PREVIEW: _preview,
    Job.Kind.IMPORT: _import,
    Job.Kind.INDEX: indexing.run,
    Job.Kind.TRAIN: training.run,
    Job.Kind.CHECK: _check,
}


@contextmanager
def _heartbeat(attempt: jobs.Attempt) -> Iterator[None]:
    """Tells the sweep that this worker lives, even through one long library call."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(HEARTBEAT_SECONDS):
            with suppress(jobs.Stopped, DatabaseError):
                attempt.update()
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()
