"""The Documents pages."""

from datetime import datetime, timedelta
from itertools import islice
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Min
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from engine import documents, limits
from engine.documents import revising
from engine.errors import BundleError
from engine.results import Json
from intents import access
from intents.models import Domain, Job, Role, Source
from intents.selectors import corpus, jobs, source_findings
from intents.services import faqs, gathering, indexes, sources
from intents.web import markdown, writes
from intents.web.pages import domain_page, paged, searched, whole_number

_SCHEDULE = forms.TypedChoiceField(choices=Source.Refresh.choices, coerce=int)
_SCHEDULES = {str(hours): label for hours, label in Source.Refresh.choices}
_FIELDS: dict[str, forms.Field] = {
    "title": writes.text(limits.NAME_CHARACTERS),
    "collection": writes.text(limits.NAME_CHARACTERS),
    "markdown": writes.text(),
    "refresh_hours": _SCHEDULE,
}
_SHOWN_DIFFERENCES = 200
_ACCOUNT_STAYS = timedelta(hours=1)


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    indexing_since = _indexing_since(domain)  # before the search, in case it ends meanwhile
    return domain_page(
        request,
        domain,
        "sources/index.html",
        sources=paged(
            request, domain.sources.defer("markdown", "uncorrected", "previous", "retired").order_by("-pk")
        ),
        indexing_since=indexing_since,
        has_pages=domain.sources.exclude(url="").exists(),
        haul=_haul(request, domain),
        search=_search(domain, searched(request, "q")),
        schedules=_SCHEDULES,
        usual_pages=gathering.USUAL_PAGES,
        most_pages=gathering.MOST_PAGES,
        adding=request.GET.get("add"),
        suffixes=",".join(sorted([*documents.SUFFIXES, ".zip"])),
        limit_bytes=limits.SOURCE_BYTES,
    )


@login_required
def show(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    source = access.get(request.user, Source, pk, within=slug)
    editing = source.domain.can_edit and "edit" in request.GET
    changes = islice(revising.differences(source.previous, source.markdown), _SHOWN_DIFFERENCES + 1)
    differences = list(changes) if source.previous and not editing else []
    cited = whole_number(request.GET.get("line"))
    return domain_page(
        request,
        source.domain,
        "sources/source.html",
        source=source,
        editing=editing,
        indexing_since=_indexing_since(source.domain),
        html="" if editing else markdown.to_html(source.markdown, cited_line=cited),
        collections=sorted(corpus.collections(source.domain)),
        schedules=_SCHEDULES,
        corrected=source.uncorrected is not None and source.filename != sources.PASTED,
        differences=differences[:_SHOWN_DIFFERENCES],
        more_differences=len(differences) > _SHOWN_DIFFERENCES,
        outdated=source_findings.outdated_replies(source),
        questions=len(faqs.questions(source)) if source.domain.can_edit and not editing else 0,
    )


@login_required
def original(request: HttpRequest, pk: int) -> FileResponse:
    """Always a download: an uploaded page must never run as one of the studio's own."""
    source = access.get(request.user, Source, pk)
    try:
        file = source.original.open("rb")
    except FileNotFoundError:
        raise Http404("This document has not been fetched yet.") from None
    filename = (
        PurePosixPath(source.filename or unquote(urlsplit(source.url).path)).name or f"document-{source.pk}"
    )
    return FileResponse(file, as_attachment=True, filename=filename, content_type="application/octet-stream")


@writes.write
def add_files(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    return watching(gathering.add_files(domain, uploads=request.FILES.getlist("file"), by=request.user))


@writes.write
def add_text(request: HttpRequest, slug: str) -> None:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    title, text = request.POST.get("title", ""), request.POST.get("text", "")
    sources.add_text(domain, title=title, text=text, by=request.user)


@writes.write
def add_url(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    job = gathering.add_address(
        domain,
        url=request.POST.get("url", ""),
        whole_site="whole_site" in request.POST,
        page_limit=forms.IntegerField().clean(request.POST.get("page_limit") or gathering.USUAL_PAGES),
        refresh_hours=_SCHEDULE.clean(request.POST.get("refresh_hours", "0")),
        by=request.user,
    )
    return {} if job.source_id else watching(job)


@writes.write
def save(request: HttpRequest, pk: int) -> Json | None:
    source = access.get(request.user, Source, pk, need=Role.EDITOR)
    fields: Json = {"title": source.title, "collection": source.collection} | writes.edited(
        request, source, _FIELDS
    )
    text = fields.pop("markdown", None)
    change = sources.edit(source, text=text, by=request.user, **fields)
    return None if text is None else writes.undoable(change)


@writes.write
def uncorrect(request: HttpRequest, pk: int) -> Json:
    source = access.get(request.user, Source, pk, need=Role.EDITOR)
    change = sources.edit(
        source, title=source.title, collection=source.collection, text=source.as_read, by=request.user
    )
    return writes.undoable(change, "The text is as it was read again.")


@writes.write
def drop_set_aside(request: HttpRequest, pk: int) -> Json:
    source = access.get(request.user, Source, pk, need=Role.EDITOR)
    return writes.undoable(sources.drop_set_aside(source, by=request.user))


@writes.write
def draft_intents(request: HttpRequest, pk: int) -> Json:
    source = access.get(request.user, Source, pk, need=Role.EDITOR)
    change, known, too_long = faqs.draft_intents(source, by=request.user)
    message = f"{change.summary if change else 'Made no new intents'}."
    if known:
        message += f" Questions that the bot has already: {known}."
    if too_long:
        message += f" Answers too long for a reply, and left out: {too_long}."
    if not change:
        return {"message": message}
    return {**writes.undoable(change, message), "location": reverse("intents", args=[source.domain.slug])}


@writes.write
def refresh_pages(request: HttpRequest, slug: str) -> None:
    sources.refresh_pages(access.get_domain(request.user, slug, need=Role.EDITOR), by=request.user)


@writes.write
def refresh(request: HttpRequest, pk: int) -> None:
    sources.refresh(access.get(request.user, Source, pk, need=Role.EDITOR), by=request.user)


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    source = access.get(request.user, Source, pk, need=Role.EDITOR)
    change = sources.delete(source, by=request.user)
    return {**writes.undoable(change), "location": reverse("sources", args=[source.domain.slug])}


def watching(job: Job) -> Json:
    return {"location": f"{reverse('sources', args=[job.domain.slug])}?job={job.pk}"}


def _haul(request: HttpRequest, domain: Domain) -> Job | None:
    """The job whose account to show: the one asked for, else any that is under way or has lately ended."""
    hauls = domain.jobs.filter(kind=Job.Kind.INDEX, arguments__has_key="gather")
    if pk := whole_number(request.GET.get("job")):
        return hauls.filter(pk=pk).first()
    return hauls.exclude(finished_at__lt=timezone.now() - _ACCOUNT_STAYS).first()


def _indexing_since(domain: Domain) -> datetime | None:
    """A text that was read since then cannot be answered from yet."""
    return jobs.active(domain, Job.Kind.INDEX).aggregate(first=Min("created_at"))["first"]


def _search(domain: Domain, question: str) -> Json:
    """What the documents would answer, and what came close."""
    try:
        index = indexes.load(domain) if question else None
    except BundleError as error:
        return {"question": question, "error": str(error)}
    if index is None:
        return {"question": question}
    answer = index.answer(question, threshold=domain.answer_threshold)
    return {
        "question": question,
        "answer": answer.passage if answer.answered else None,
        "others": [
            found
            for found in index.search(question, top_k=4)
            if not answer.answered or found != answer.passage
        ],
    }
