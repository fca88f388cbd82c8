"""The editor's pages, and the writes to an intent itself."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from engine import limits
from engine.corpus import TEXT
from engine.results import Json
from intents import access
from intents.models import Domain, Intent, Role
from intents.selectors import corpus, editor
from intents.services import intents
from intents.web import writes
from intents.web.pages import domain_page, paged, searched

_FIELDS: dict[str, forms.Field] = {
    "name": writes.text(),
    "description": writes.text(limits.REPLY_CHARACTERS),
    "dialogue_act": forms.CharField(
        max_length=limits.NAME_CHARACTERS,
        error_messages={"required": "An intent needs a dialogue act. If in doubt, use “inform”."},
    ),
    "context_requirements": writes.Names(required=False, max_length=limits.REPLY_CHARACTERS),
    "only_after": writes.Names(required=False, max_length=limits.REPLY_CHARACTERS),
    "exact": writes.switch(),
    "retrieval_enabled": writes.switch(),
    "retrieval_collection": forms.CharField(
        required=False, empty_value=None, max_length=limits.NAME_CHARACTERS
    ),
    "retrieval_top_k": forms.IntegerField(min_value=1, max_value=20),
}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    return _editor(request, access.get_domain(request.user, slug), "editor/overview.html")


@login_required
def show(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    intent = access.get(request.user, Intent, pk)
    domain = intent.domain
    if domain.slug != slug:
        raise Http404
    containing = searched(request, "filter")
    slots = list(intent.slots.all())
    return _editor(
        request,
        domain,
        "editor/intent.html",
        intent=intent,
        filter=containing,
        utterances=paged(request, editor.utterances(intent, containing=containing), size=10),
        slots=slots,
        slot_names=[slot.name for slot in slots],
        slot_types={name: "text" if name == TEXT else name for name in editor.slot_types(domain)},
        replies=paged(request, intent.replies.order_by("-pk"), key="replies", size=10),
        wordings={"false": "Vary the wording", "true": "Exactly as written"},
        collections={"": "All documents"}
        | {name: name for name in sorted(corpus.collections(domain)) if name},
    )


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
    listed = paged(request, editor.intents(domain, find=find), key="intents", size=200)
    # Opening an intent keeps the list as it is.
    kept = urlencode({key: request.GET[key] for key in ("find", "intents") if key in request.GET})
    return domain_page(
        request, domain, template, find=find, intents=listed, list_query=kept and f"?{kept}", **context
    )
