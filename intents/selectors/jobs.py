from django.db.models import QuerySet

from intents.models import Change, Domain, Job
from intents.models.jobs import ACTIVE


def latest(domain: Domain, kind: Job.Kind) -> Job | None:
    return domain.jobs.filter(kind=kind).first()


def active(domain: Domain, kind: Job.Kind) -> QuerySet[Job]:
    return domain.jobs.filter(kind=kind, state__in=ACTIVE)


def imports_ahead_of(job: Job) -> QuerySet[Job]:
    """Those that were asked for earlier and are not over."""
    return active(job.domain, Job.Kind.IMPORT).filter(pk__lt=job.pk)


def busy_changes(domain: Domain) -> QuerySet[Change]:
    """Those that are half written."""
    return domain.changes.filter(busy_at__isnull=False).order_by()
