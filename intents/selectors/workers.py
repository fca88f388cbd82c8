from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from intents.models import Job, Worker
from intents.models.jobs import DUTIES

_STARTING = timedelta(seconds=10)  # a job may be queued while the studio's workers are still starting


def alive() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=timezone.now() - settings.SILENCE)


def missing_duties() -> list[str]:
    served = set(alive().values_list("duty", flat=True))
    return [duty for duty in DUTIES if duty not in served]


def none_for(job: Job) -> bool:
    """Whether the job waits for a worker that is not there."""
    waited = timezone.now() - job.created_at > min(_STARTING, settings.SILENCE)
    return job.active and waited and not alive().filter(duty=job.queue).exists()
