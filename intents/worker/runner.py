import logging
import time
from contextlib import suppress

from django.db import InterfaceError, OperationalError, connection

from engine.errors import EngineError
from intents.models import Job
from intents.services import checking, imports, indexing, jobs, previews, recovery, uploads
from intents.worker import evaluation, guard, sorting, testing, training
from intents.worker.failures import explain

logger = logging.getLogger(__name__)


def run(job_id: int) -> None:
    try:
        if attempt := jobs.claim(job_id):
            _see_through(attempt)
    except (OperationalError, InterfaceError):
        logger.exception("Job %s lost the database, and is left to the sweep", job_id)


def _see_through(attempt: jobs.Attempt) -> None:
    job, began = attempt.job, time.monotonic()
    logger.info("%s of %s began, attempt %s.", job, job.domain.slug, job.attempts)
    try:
        with guard.heartbeat(attempt), suppress(jobs.Stopped):
            _attempt(attempt)
    finally:
        training.tidy()
    state = Job.objects.filter(pk=job.pk).values_list("state", flat=True).first()
    logger.info("%s is %s after %.1f seconds.", job, state or "deleted", time.monotonic() - began)


def _attempt(attempt: jobs.Attempt) -> None:
    try:
        with guard.limits(attempt):
            _WORK[Job.Kind(attempt.job.kind)](attempt)
    except jobs.Stopped:
        pass
    except jobs.Died:
        recovery.retry_or_fail(attempt)
    except (OperationalError, InterfaceError):
        raise
    except guard.OverLimit as error:
        logger.warning("%s: %s", attempt.job, error)
        if connection.connection and not connection.is_usable():  # it was cut off in mid-query
            connection.close()
        _fail(attempt, str(error))
    except EngineError as error:
        _fail(attempt, str(error))
    except Exception as error:
        logger.exception("%s failed", attempt.job)
        _fail(attempt, explain(error))


def _fail(attempt: jobs.Attempt, reason: str) -> None:
    if attempt.row.exists():
        training.discard(attempt.job)  # first, since a full disk may have no room for the reason
    recovery.fail(attempt, reason)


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
    Job.Kind.EVALUATE: evaluation.run,
    Job.Kind.TEST: testing.run,
    Job.Kind.SORT: sorting.run,
}
