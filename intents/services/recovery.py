"""What becomes of jobs that go wrong: none stays queued or running for ever."""

from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from intents import history
from intents.models import Change, Job
from intents.models.jobs import ACTIVE
from intents.services import imports, jobs, sources


def fail(attempt: jobs.Attempt, error: str) -> None:
    job = attempt.job
    if job.kind == Job.Kind.IMPORT and not imports.take_back(attempt):
        error += f" {imports.KEPT}"
    with job.domain.locked():
        attempt.fail(error)
        if job.kind == Job.Kind.INDEX:
            sources.give_up(job, error)


def retry_or_fail(attempt: jobs.Attempt) -> None:
    job = attempt.job
    if job.error:  # the last word of a worker that had to end itself
        fail(attempt, job.error)
    elif job.attempts < jobs.MAX_ATTEMPTS:
        attempt.retry("The work stopped unexpectedly. Trying once more.")
    else:
        fail(attempt, "The work stopped unexpectedly twice. The machine may be short of memory. Try again.")


def sweep() -> None:
    """Retries what a dead worker held, and sends again what nobody has claimed."""
    silent = Job.objects.filter(heartbeat_at__lt=timezone.now() - settings.SILENCE).order_by("pk")
    for job in silent.filter(state=Job.State.RUNNING):
        with suppress(jobs.Stopped):
            retry_or_fail(jobs.Attempt(job))
    for job in silent.filter(state=Job.State.QUEUED):
        Job.objects.filter(pk=job.pk).update(heartbeat_at=timezone.now())
        jobs.send(job)


def take_back_abandoned() -> None:
    """Large edits whose process died half-way. An import's is its job's to take back."""
    silent = Change.objects.filter(busy_at__lt=timezone.now() - settings.SILENCE).order_by()
    for change in sorted(silent.exclude(jobs__state__in=ACTIVE), key=lambda change: -change.pk):
        history.take_back(change)


def requeue_running() -> None:
    """For when no worker is alive. A stop by the operator does not use up an attempt."""
    Job.objects.filter(state=Job.State.RUNNING).update(state=Job.State.QUEUED, attempts=F("attempts") - 1)


@transaction.atomic
def restart_all() -> None:
    """For a fresh broker."""
    requeue_running()
    for job in Job.objects.filter(state=Job.State.QUEUED).order_by("pk"):
        jobs.send(job)
