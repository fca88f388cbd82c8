from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from intents import access
from intents.models import Job
from intents.models.jobs import ACTIVE, DUTIES
from intents.selectors import workers
from intents.services import probes

_LISTED = 20
# Each duty's name, what stops without it, and the command that starts it.
_DUTIES = {
    "training": ("Training workers", "No training worker is alive, so nothing trains.", "worker training"),
    "documents": (
        "Documents workers",
        "No documents worker is alive, so no import or document is read.",
        "worker documents",
    ),
    "sweep": ("Sweep", "The sweep is not running, so a lost job is not tried again.", "sweep"),
}


@login_required
def show(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only whoever runs the studio can see its status.")
    alive = list(workers.alive())
    duties = [(*_DUTIES[duty], [one for one in alive if one.duty == duty]) for duty in DUTIES]
    parts = probes.parts()
    jobs = Job.objects.select_related("domain").defer("arguments", "result", "log")
    active = jobs.filter(state__in=ACTIVE)
    failed = jobs.filter(state=Job.State.FAILED, finished_at__gt=timezone.now() - timedelta(days=7))
    context = {
        "duties": duties,
        "parts": parts,
        "well": all(found for *_, found in duties) and not any(part.problem for part in parts),
        "active": active.order_by("-state", "pk")[:_LISTED],
        "more_active": max(0, active.count() - _LISTED),
        "failed": failed[:_LISTED],
        "own_domains": set(access.domains(request.user).values_list("pk", flat=True)),
        "minutes": settings.JOB_MINUTES,
        "memory_mb": settings.JOB_MEMORY_MB,
        "cache_mb": settings.CACHE_MB,
    }
    return render(request, "status/index.html", context)
