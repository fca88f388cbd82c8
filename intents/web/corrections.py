"""Pinned and excluded passages."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse

from engine.errors import BundleError
from engine.results import Json
from intents import access
from intents.models import Role, Source, Turn
from intents.models.retrieval import Correction
from intents.services import corrections, indexes
from intents.web import writes
from intents.web.pages import domain_page, paged


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    rows = domain.corrections.select_related("source").defer("source__markdown").order_by("-pk")
    try:
        stored = indexes.load(domain)
    except BundleError:
        stored = None
    lapsed = {int(pk) for pk in stored.lapsed} if stored else set()
    return domain_page(
        request, domain, "settings/corrections.html", corrections=paged(request, rows), lapsed=lapsed
    )


@writes.write
def add(request: HttpRequest, pk: int) -> Json:
    turn = access.get(request.user, Turn, pk, need=Role.EDITOR)
    source = access.get(request.user, Source, request.POST.get("source"), need=Role.EDITOR)
    if source.domain != turn.domain:
        raise Http404
    change = corrections.add(
        source,
        passage=request.POST.get("passage", ""),
        headings=request.POST.getlist("heading"),
        question=turn.text.strip() if request.POST.get("do") == "pin" else "",
        by=request.user,
    )
    return writes.undoable(change)


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    correction = access.get(request.user, Correction, pk, need=Role.EDITOR)
    return writes.undoable(corrections.delete(correction, by=request.user))
