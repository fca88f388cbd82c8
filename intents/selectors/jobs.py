from django.db.models import QuerySet

from intents.models import Domain, Job
from intents.models.jobs import ACTIVE


def latest(domain: Domain, kind: Job.Kind) -> Job | None:
    return domain.jobs.filter(kind=kind).first()


def active(domain: Domain, kind: Job.Kind) -> QuerySet[Job]:
    return domain.jobs.filter(kind=kind, state__in=ACTIVE)


def imports_ahead_of(job: Job) -> QuerySet[Job]:
    """Those that were asked for earlier and are not over."""
    return active(job.domain, Job.Kind.IMPORT).filter(pk__lt=job.pk)
