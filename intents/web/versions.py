"""Training, and the Models pages that list what it made."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse

from engine.results import Json
from intents import access
from intents.models import Job, ModelVersion, Role
from intents.selectors import versions
from intents.services import training
from intents.web import writes
from intents.web.pages import domain_page, paged


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    return domain_page(
        request,
        domain,
        "versions/index.html",
        versions=paged(request, domain.versions.select_related("by"), size=25),
        trainings=domain.jobs.filter(kind=Job.Kind.TRAIN).select_related("by")[:5],
    )


@login_required
def show(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    version = versions.numbered(domain, number)
    if not version:
        raise Http404
    job = domain.jobs.filter(kind=Job.Kind.TRAIN, result__version=number).first()
    return domain_page(request, domain, "versions/version.html", version=version, job=job)


@writes.write
def train(request: HttpRequest, slug: str) -> None:
    training.start(access.get_domain(request.user, slug, need=Role.EDITOR), by=request.user)


@writes.write
def publish(request: HttpRequest, pk: int) -> Json:
    version = access.get(request.user, ModelVersion, pk, need=Role.EDITOR)
    training.publish(version, by=request.user)
    return {"message": f"{version} is live."}
