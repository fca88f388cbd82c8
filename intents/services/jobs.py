"""A job's life: queued, claimed by one worker, then done, failed, cancelled or tried once more."""

import logging
from datetime import timedelta
from typing import Any

import celery
from django.db import transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone

from engine.results import Json, Progress
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Domain, Job
from intents.models.fields import Text, storable
from intents.models.jobs import ACTIVE
from intents.selectors.jobs import latest
from intents.services import uploads

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 2


class Stopped(Exception):
    """The job was cancelled, or given to another worker."""


class Died(Exception):
    """The process that did the work ended without a word."""


def queue(domain: Domain, kind: Job.Kind, *, by: Visitor | None, **fields: Any) -> Job:
    job = Job.objects.create(domain=domain, kind=kind, by_id=by.pk if by else None, **fields)
    send(job)
    return job


def renew(domain: Domain, kind: Job.Kind, *, rest: timedelta) -> Job:
    """For work that pages ask for again and again: the job at it, one that failed lately, or a new one."""
    job = latest(domain, kind)
    if job and (job.active or (job.state == Job.State.FAILED and job.heartbeat_at > timezone.now() - rest)):
        return job
    domain.jobs.filter(kind=kind).exclude(state__in=ACTIVE).delete()
    return queue(domain, kind, by=None)


def send(job: Job) -> None:
    def publish() -> None:
        try:
            # By name: the worker imports services, never the reverse.
            celery.current_app.send_task("intents.run_job", [job.pk], queue=job.queue, ignore_result=True)
        except Exception as error:
            logger.warning("%s could not be sent, and will be sent again: %s", job, error)

    transaction.on_commit(publish)


def cancel(job: Job) -> None:
    """Does nothing to a job that is over."""
    if job.kind == Job.Kind.INDEX:
        raise Conflict(
            "Reading a document cannot be cancelled. Delete the document instead.", "not-cancellable"
        )
    states = [Job.State.QUEUED] if job.kind == Job.Kind.IMPORT else ACTIVE
    # An import that has written rows must run on: only its worker can take them back.
    Job.objects.filter(pk=job.pk, state__in=states, change=None).update(
        state=Job.State.CANCELLED, finished_at=timezone.now()
    )
    job.refresh_from_db()
    if job.active:
        raise Conflict("This import has begun. Undo it once it is done.", "not-cancellable")
    uploads.drop(job)


def claim(job_id: int) -> "Attempt | None":
    """None for all but the first to ask, so a repeated message does nothing."""
    now = timezone.now()
    with transaction.atomic():
        claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
            state=Job.State.RUNNING, attempts=F("attempts") + 1, started_at=now, heartbeat_at=now
        )
        return Attempt(Job.objects.select_related("domain", "by").get(pk=job_id)) if claimed else None


class Attempt:
    """One run of a job. Each write raises Stopped once the job is no longer this run's."""

    def __init__(self, job: Job) -> None:
        self.job = job

    @property
    def row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, attempts=self.job.attempts)

    def update(self, **fields: Any) -> None:
        if not self.row.update(heartbeat_at=timezone.now(), **fields):
            raise Stopped

    def report(self, progress: Progress) -> None:
        log = {"log": _logged(progress.note)} if progress.note else {}
        self.update(stage=progress.stage, progress=progress.fraction, **log)

    def finish(self, result: Json) -> None:
        self._end(state=Job.State.DONE, progress=1.0, result=result)

    def fail(self, error: str) -> None:
        self._end(state=Job.State.FAILED, error=error, log=_logged(error))

    def retry(self, note: str) -> None:
        self.update(state=Job.State.QUEUED, stage="", log=_logged(note))
        send(self.job)

    def _end(self, **fields: Any) -> None:
        self.update(finished_at=timezone.now(), **fields)
        if self.job.kind != Job.Kind.PREVIEW:
            transaction.on_commit(lambda: uploads.drop(self.job))


def _logged(line: str) -> Concat:
    return Concat("log", Value(storable(line) + "\n"), output_field=Text())
