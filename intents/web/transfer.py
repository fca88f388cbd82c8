"""Import and export."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header

from engine import limits
from engine.errors import EngineError
from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.models import Job, Role
from intents.selectors import editor
from intents.services import imports
from intents.web import writes
from intents.web.pages import domain_page, paged


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    return domain_page(
        request,
        domain,
        "transfer/index.html",
        without_replies=paged(request, editor.without_replies(domain)),
        imports=domain.jobs.filter(kind=Job.Kind.IMPORT).select_related("by")[:5],
        limit_bytes=limits.CORPUS_BYTES,
    )


@writes.write
def start_import(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    file = request.FILES.get("file")
    if file is None:
        raise Refused("Choose a file to import.")
    job = imports.start(domain, file=file, replace=request.POST.get("mode") == "replace", by=request.user)
    return {"location": reverse("job", args=[slug, job.pk])}


@login_required
def export(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        data = imports.export(access.get_domain(request.user, slug))
    except EngineError as error:
        return render(request, "transfer/refused.html", {"error": error, "slug": slug}, status=409)
    disposition = content_disposition_header(as_attachment=True, filename="nlg_intents.json")
    return HttpResponse(data, content_type="application/json", headers={"Content-Disposition": disposition})
