"""The log of conversations, and its settings."""

from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from engine.results import Json
from intents import access
from intents.models import Conversation, Role
from intents.selectors import conversations
from intents.services import chat, retention
from intents.web import writes
from intents.web.inbox import inbox_page
from intents.web.pages import domain_page, paged, searched, whole_number

_TURNS_A_PAGE = 100
_SETTINGS: dict[str, forms.Field] = {"keep_logs": writes.switch(), "log_days": forms.IntegerField()}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    wanted = {"words": searched(request, "q"), **{key: searched(request, key) for key in ("channel", "only")}}
    found = conversations.found(domain, **wanted).values_list("pk", flat=True)
    # To count the matches of a search and then to fetch some would read every turn twice.
    page = paged(request, list(found) if wanted["words"] or wanted["only"] else found, size=30)
    rows = Conversation.objects.select_related("by").defer("state").in_bulk(ids := list(page))
    return inbox_page(
        request,
        domain,
        "inbox/conversations.html",
        page=page,
        rows=conversations.listed([rows[id] for id in ids if id in rows], wanted["words"]),
        wanted=wanted,
        is_filtered=any(wanted.values()),
        channels={"": "Every channel", **dict(Conversation.Channel.choices)},
        kinds={"": "All conversations", **conversations.KINDS},
    )


@login_required
def show(request: HttpRequest, slug: str, pk: UUID) -> HttpResponse:
    """`?turn=7` opens it on the page that has that turn, and marks it."""
    conversation = _logged(request, pk, within=slug)
    turns, sought = conversation.turns.all(), whole_number(request.GET.get("turn"))
    own_page = 1 + turns.filter(pk__lt=sought).count() // _TURNS_A_PAGE if sought else 1
    return inbox_page(
        request,
        conversation.domain,
        "inbox/conversation.html",
        conversation=conversation,
        page=Paginator(turns, _TURNS_A_PAGE).get_page(request.GET.get("page", own_page)),
        sought=sought,
    )


@writes.write
def erase(request: HttpRequest, pk: UUID) -> Json:
    conversation = _logged(request, pk, need=Role.EDITOR)
    chat.erase(conversation)
    location = reverse("conversations", args=[conversation.domain.slug])
    return {"message": "Erased the conversation.", "location": location}


@writes.write
def mark_done(request: HttpRequest, pk: UUID) -> Json:
    chat.set_wants_person(_logged(request, pk, need=Role.EDITOR), False)
    return {"message": "Marked the hand-over as done.", "undo": reverse("reopen-conversation", args=[pk])}


@writes.write
def reopen(request: HttpRequest, pk: UUID) -> None:
    chat.set_wants_person(_logged(request, pk, need=Role.EDITOR), True)


@login_required
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    return domain_page(
        request,
        domain,
        "inbox/settings.html",
        is_locked=domain.role < Role.OWNER,
        idle_minutes=retention.IDLE.seconds // 60,
        grace_minutes=retention.GRACE.seconds // 60,
    )


@writes.write
def save_settings(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.OWNER)
    return writes.undoable(
        retention.configure(domain, by=request.user, **writes.edited(request, domain, _SETTINGS))
    )


def _logged(request: HttpRequest, pk: UUID, need: Role = Role.VIEWER, within: str = "") -> Conversation:
    conversation = access.get(request.user, Conversation, pk, need=need, within=within)
    if not conversation.is_listed:
        raise Http404("There is no such conversation.")
    return conversation
