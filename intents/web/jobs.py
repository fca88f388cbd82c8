from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse

from intents import access
from intents.models import Job, Role
from intents.services import jobs
from intents.web import receipts, writes
from intents.web.pages import domain_page

_TEMPLATES: dict[str, str] = {
    Job.Kind.TRAIN: "jobs/training.html",
    Job.Kind.PREVIEW: "jobs/preview.html",
    Job.Kind.IMPORT: "jobs/import.html",
}


@login_required
def show(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    job = access.get(request.user, Job, pk, within=slug)
    if job.kind not in _TEMPLATES:
        raise Http404
    return domain_page(request, job.domain, _TEMPLATES[job.kind], job=job, **receipts.context(request, job))


@writes.write
def cancel(request: HttpRequest, pk: int) -> None:
    jobs.cancel(access.get(request.user, Job, pk, need=Role.EDITOR))
