"""The editor's pages, and the writes to an intent itself."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from engine import limits
from engine.corpus import TEXT
from engine.results import Json
from intents import access
from intents.models import Domain, Intent, Role
from intents.selectors import actions, corpus, editor, search
from intents.services import intents
from intents.web import writes
from intents.web.pages import domain_page, paged, searched, whole_number

_LISTED = 100  # intents on a page of the side list
_FIELDS: dict[str, forms.Field] = {
    "name": writes.text(),
    "description": writes.text(limits.REPLY_CHARACTERS),
    "dialogue_act": forms.CharField(
        max_length=limits.NAME_CHARACTERS,
        error_messages={"required": "An intent needs a dialogue act. If in doubt, use “inform”."},
    ),
    "context_requirements": writes.Names(required=False, max_length=limits.REPLY_CHARACTERS),
    "only_after": writes.Chips(max_length=limits.NAME_CHARACTERS),
    "action": writes.text(limits.NAME_CHARACTERS),
    "confirm": writes.switch(),
    "exact": writes.switch(),
    "retrieval_enabled": writes.switch(),
    "retrieval_collection": writes.optional(),
    "retrieval_top_k": forms.IntegerField(min_value=1, max_value=20),
}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    return _editor(request, access.get_domain(request.user, slug), "editor/overview.html")


@login_required
def show(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    intent = access.get(request.user, Intent, pk, within=slug)
    domain = intent.domain
    slots = list(intent.slots.all())
    offers = {offer.name: offer.description for offer in actions.available(domain)}
    return _editor(
        request,
        domain,
        "editor/intent.html",
        intent=intent,
        **_utterances(request, domain, intent),
        slots=slots,
        slot_names=[slot.name for slot in slots],
        slot_types={name: "text" if name == TEXT else name for name in editor.slot_types(domain)},
        open_slot=whole_number(request.GET.get("slot")),
        replies=_newest_first(request, intent.replies.all(), "replies", row="reply", size=20),
        open_reply=whole_number(request.GET.get("reply")),
        wordings={"false": "Vary the wording", "true": "Exactly as written"},
        outcomes={"": "worked", "failure": "failed"},
        actions={"": "None"} | {name: name for name in offers},
        about_action=offers.get(intent.action, "This studio has no such action." if intent.action else ""),
        collections={"": "All documents"}
        | {name: name for name in sorted(corpus.collections(domain)) if name},
    )


@login_required
def out_of_scope(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    listed = _utterances(request, domain, None)
    return _editor(request, domain, "editor/out_of_scope.html", is_out_of_scope=True, **listed)


@writes.write
def create(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    intent = intents.create(domain, name=request.POST.get("name", ""), by=request.user)
    return {"location": reverse("intent", args=[slug, intent.pk]), "focus": f"new-utterance-{intent.pk}"}


@writes.write
def save(request: HttpRequest, pk: int) -> Json | None:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    fields = writes.edited(request, intent, _FIELDS)
    change = intents.update(intent, by=request.user, **fields)
    return writes.undoable(change) if "name" in fields else None


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    change = intents.delete(intent, by=request.user)
    return {**writes.undoable(change), "location": reverse("intents", args=[intent.domain.slug])}


def _editor(request: HttpRequest, domain: Domain, template: str, **context: Any) -> HttpResponse:
    find = searched(request, "find")
    found, number = editor.intents(domain, find=find), request.GET.get("intents")
    if not number and (opened := context.get("intent")):
        number = str(editor.place(found, opened) // _LISTED + 1)
    listed = Paginator(found, _LISTED).get_page(number)
    # Opening an intent keeps the list as it is.
    kept = urlencode({key: request.GET[key] for key in ("find", "intents") if key in request.GET})
    return domain_page(
        request,
        domain,
        template,
        find=find,
        intents=listed,
        out_of_scope_count=editor.utterances(domain, None).count(),
        list_query=kept and f"?{kept}",
        **context,
    )


def _utterances(request: HttpRequest, domain: Domain, intent: Intent | None) -> dict[str, Any]:
    containing = searched(request, "filter")
    if containing:
        wanted = search.Filter(containing, str(intent.pk) if intent else search.OUT_OF_SCOPE)
        page = paged(request, search.Matches(search.utterances(domain, wanted)[::-1]))
    else:
        page = _newest_first(request, editor.utterances(domain, intent), "page", row="utterance", size=50)
    return {
        "filter": containing,
        "utterances": page,
        "open_utterance": whole_number(request.GET.get("utterance")),
    }


def _newest_first(request: HttpRequest, rows: QuerySet[Any], key: str, *, row: str, size: int) -> "Page[Any]":
    """What was just typed stands right under the box. An address that names a row opens that row's page."""
    number = request.GET.get(key)
    if not number and (wanted := whole_number(request.GET.get(row))):
        number = str(rows.filter(pk__gt=wanted).count() // size + 1)
    return Paginator(rows.order_by("-pk"), size).get_page(number)
