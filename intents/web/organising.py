"""Changes to many utterances at once, and to whole intents."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse

from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.models import Change, Intent, Role
from intents.selectors import search
from intents.services import bulk, regrouping
from intents.web import writes
from intents.web.pages import domain_page, paged, searched
from intents.web.selections import selection_from


@writes.write
def change_many(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    values, by = request.POST, request.user
    selection = selection_from(domain, values)
    match values.get("do"):
        case "move":
            change = bulk.move(selection, to=values.get("to", ""), by=by)
        case "out-of-scope":
            change = bulk.move(selection, to=None, by=by)
        case "test-only" | "train" as use:
            change = bulk.mark(selection, test_only=use == "test-only", by=by)
        case "tag":
            change = bulk.tag(selection, words=values.get("words", ""), slot=values.get("as", ""), by=by)
        case "delete":
            change = bulk.delete(selection, by=by)
        case _:
            raise Refused("This cannot be done here. Reload the page.")
    return writes.undoable(change) or {"message": "They were like that already."}


@login_required
def intent_names(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(list(search.intent_names(access.get_domain(request.user, slug))), safe=False)


@login_required
def reorganise(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR, within=slug)
    domain = intent.domain
    wanted = search.Filter(searched(request, "q"), str(pk))
    return domain_page(
        request,
        domain,
        "organise/intent.html",
        intent=intent,
        wanted=wanted,
        has_others=domain.intents.exclude(pk=pk).exists(),
        utterances=paged(request, search.Matches(search.utterances(domain, wanted)), size=25),
    )


@writes.write
def merge(request: HttpRequest, pk: int) -> Json:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    return _opened(*regrouping.merge(intent, into=request.POST.get("into", ""), by=request.user))


@writes.write
def split(request: HttpRequest, pk: int) -> Json:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    selection = selection_from(intent.domain, request.POST)
    return _opened(*regrouping.split(intent, selection, name=request.POST.get("name", ""), by=request.user))


@writes.write
def duplicate(request: HttpRequest, pk: int) -> Json:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    return _opened(*regrouping.duplicate(intent, by=request.user))


def _opened(intent: Intent, change: Change | None) -> Json:
    return {**writes.undoable(change), "location": reverse("intent", args=[intent.domain.slug, intent.pk])}
