"""The Documents pages."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.urls import reverse

from engine import documents, limits
from engine.errors import EngineError
from engine.results import Json
from engine.text.decoding import decode
from intents import access
from intents.errors import Refused
from intents.models import Role, Source
from intents.selectors import corpus
from intents.services import sources
from intents.web import markdown, writes
from intents.web.pages import domain_page, paged

_FIELDS: dict[str, forms.Field] = {
    "title": writes.text(limits.NAME_CHARACTERS),
    "collection": writes.text(limits.NAME_CHARACTERS),
    "markdown": writes.text(),
}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    return domain_page(
        request,
        domain,
        "sources/index.html",
        sources=paged(request, domain.sources.defer("markdown").order_by("-pk")),
        adding=request.GET.get("add"),
        suffixes=",".join(sorted(documents.SUFFIXES)),
        limit_bytes=limits.SOURCE_BYTES,
    )


@login_required
def show(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    source = access.get(request.user, Source, pk)
    if source.domain.slug != slug:
        raise Http404
    editing = source.domain.can_edit and "edit" in request.GET
    if editing:
        _catch_up(source)
    line = request.GET.get("line", "")
    cited = int(line) if line.isdecimal() and len(line) < 10 else None
    return domain_page(
        request,
        source.domain,
        "sources/source.html",
        source=source,
        editing=editing,
        html="" if editing else markdown.to_html(source.markdown, cited_line=cited),
        collections=sorted(corpus.collections(source.domain)),
    )


@login_required
def original(request: HttpRequest, pk: int) -> FileResponse:
    """Always a download: an uploaded page must never run as one of the studio's own."""
    source = access.get(request.user, Source, pk)
    try:
        file = source.original.open("rb")
    except FileNotFoundError:
        raise Http404("This document has not been fetched yet.") from None
    filename = source.filename or f"document-{source.pk}"
    return FileResponse(file, as_attachment=True, filename=filename, content_type="application/octet-stream")


@writes.write
def add_files(request: HttpRequest, slug: str) -> None:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    files, refusals = request.FILES.getlist("file"), []
    if not files:
        raise Refused("Choose a file to upload.")
    for file in files:
        try:
            sources.add_file(domain, file=file, by=request.user)
        except EngineError as error:
            refusals.append(str(error))
    if refusals:
        added = len(files) - len(refusals)
        raise Refused("\n".join(refusals + [f"Added the other {added}."] * bool(added)))


@writes.write
def add_text(request: HttpRequest, slug: str) -> None:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    title, text = request.POST.get("title", ""), request.POST.get("text", "")
    sources.add_text(domain, title=title, text=text, by=request.user)


@writes.write
def add_url(request: HttpRequest, slug: str) -> None:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    sources.add_url(domain, url=request.POST.get("url", ""), by=request.user)


@writes.write
def save(request: HttpRequest, pk: int) -> Json | None:
    source = access.get(request.user, Source, pk, need=Role.EDITOR)
    if request.POST.get("field") == "markdown":
        _catch_up(source)
    fields = {"title": source.title, "collection": source.collection} | writes.edited(
        request, source, _FIELDS
    )
    text = fields.pop("markdown", None)
    change = sources.edit(source, text=text, by=request.user, **fields)
    return None if text is None else writes.undoable(change)


@writes.write
def refresh(request: HttpRequest, pk: int) -> None:
    sources.refresh(access.get(request.user, Source, pk, need=Role.EDITOR), by=request.user)


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    source = access.get(request.user, Source, pk, need=Role.EDITOR)
    change = sources.delete(source, by=request.user)
    return {**writes.undoable(change), "location": reverse("sources", args=[source.domain.slug])}


def _catch_up(source: Source) -> None:
    """Text that was just saved is in the original until a worker has read it, and must not seem lost."""
    if source.state == Source.State.WAITING and source.filename.endswith(".md"):
        with source.original.open("rb") as file:
            source.markdown = decode(file.read(), source.domain.language)
