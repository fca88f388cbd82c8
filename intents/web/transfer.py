"""Import and export."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from engine.errors import EngineError
from engine.results import Json
from intents import access
from intents.models import Job, Role
from intents.selectors import editor, jobs
from intents.services import exports, imports, previews, training, uploads
from intents.web import sources, writes
from intents.web.pages import domain_page, paged, whole_number


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    importing = jobs.active(domain, Job.Kind.IMPORT).exists()
    recent = domain.jobs.filter(Q(kind=Job.Kind.IMPORT) | Q(kind=Job.Kind.PREVIEW, upload__gt=""))
    return domain_page(
        request,
        domain,
        "transfer/index.html",
        without_replies=paged(request, editor.without_replies(domain)),
        imports=paged(request, recent.select_related("by").defer("result"), key="imports", size=5),
        open_todos=domain.todos.filter(done=False).count(),
        importing=importing,
        formats=exports.offers(domain, patient="losses" in request.GET, importing=importing),
    )


@writes.write
def preview(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    return _open(previews.start(domain, files=_files(request), by=request.user))


@writes.write
def preview_in_new_domain(request: HttpRequest) -> Json:
    return _open(previews.start_in_new_domain(files=_files(request), by=request.user))


@writes.write
def choose_column(request: HttpRequest, pk: int) -> None:
    column, value = whole_number(request.POST.get("field")), request.POST.get("value", "")
    previews.choose(_preview(request, pk), table=request.GET.get("table", ""), column=column, value=value)


@writes.write
def accept(request: HttpRequest, pk: int) -> Json:
    job = previews.accept(
        _preview(request, pk), replace=request.GET.get("mode") == "replace", by=request.user
    )
    if job.kind == Job.Kind.INDEX:
        return sources.watching(job)
    if "train" in request.GET:
        training.start(job.domain, by=request.user)
    return _open(job)


@writes.write
def discard(request: HttpRequest, pk: int) -> Json:
    job = _preview(request, pk)
    back = reverse("transfer", args=[job.domain.slug])
    return {"location": reverse("new-domain") if previews.discard(job, by=request.user) else back}


@login_required
def export(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    try:
        file = exports.download(domain, request.GET.get("format", imports.NATIVE))
    except EngineError as error:
        status = getattr(error, "status", 409)
        return render(request, "transfer/refused.html", {"error": error, "slug": slug}, status=status)
    return HttpResponse(file.data, headers=file.headers)


def _files(request: HttpRequest) -> uploads.Uploaded:
    return uploads.in_folders(request.FILES.getlist("file"), request.POST.get("paths", ""))


def _preview(request: HttpRequest, pk: int) -> Job:
    job = access.get(request.user, Job, pk, need=Role.EDITOR)
    if job.kind != Job.Kind.PREVIEW:
        raise Http404
    return job


def _open(job: Job) -> Json:
    return {"location": reverse("job", args=[job.domain.slug, job.pk])}
