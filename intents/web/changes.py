"""The history of a domain, undo, and the way back for a deleted domain."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from engine.results import Json
from intents import access
from intents.selectors import diffs, search
from intents.services import changes, deleted_domains
from intents.web import writes
from intents.web.pages import domain_page, paged, searched


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    words, who = searched(request, "q"), searched(request, "by")
    listed = domain.changes.select_related("by", "undone_by__by")
    if words:
        listed = listed.filter(search.containing("summary", words))
    people = {
        str(user.pk): user for user in User.objects.filter(memberships__domain=domain).order_by("username")
    }
    if who in people:
        listed = listed.filter(by=people[who])
    page = paged(request, listed, size=30)
    opened = next((change for change in page if str(change.pk) == request.GET.get("change")), None)
    return domain_page(
        request,
        domain,
        "history/index.html",
        page=page,
        words=words,
        who=who,
        people=people,
        opened=opened,
        diff=opened and diffs.of(opened),
    )


@writes.write
def undo(request: HttpRequest, pk: int) -> Json:
    undone = changes.undo(access.get_change(request.user, pk), by=request.user)
    return {"message": f"{undone.summary}."}


@writes.write
def restore_domain(request: HttpRequest, slug: str) -> Json:
    domain = get_object_or_404(access.deleted_domains(request.user), slug=slug)
    deleted_domains.restore(domain, by=request.user)
    return {"message": f"Restored {domain}.", "location": reverse("intents", args=[slug])}
