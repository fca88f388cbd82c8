"""The test chat."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.models import Conversation, Domain, ModelVersion, Turn
from intents.selectors import versions
from intents.services import chat
from intents.web import writes
from intents.web.pages import domain_page, whole_number

_NUMBER = forms.IntegerField(required=False)


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    """`?version=7` opens it on that version."""
    domain, context = access.get_domain(request.user, slug), {}
    if number := whole_number(request.GET.get("version")):
        context["chosen_version" if versions.numbered(domain, number) else "missing_version"] = number
    return domain_page(request, domain, "chat/index.html", **context)


@writes.write
def say(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug)
    version = _version(domain, _NUMBER.clean(request.POST.get("version")))
    conversation = _conversation(request, domain)
    text, key = request.POST.get("text", ""), request.POST.get("key", "")
    turn = chat.say(conversation, text=text, version=version, key=key)
    html = render_to_string("chat/turn.html", {"domain": domain, "turn": turn, "is_live": True})
    return {"html": html, "conversation": turn.conversation_id}


@writes.write
def rate(request: HttpRequest, pk: int) -> None:
    turn = access.get(request.user, Turn, pk)
    if not turn.conversation.is_test_chat_of(request.user.pk):
        raise Refused("Only who got an answer can rate it.")
    chat.rate(turn, forms.IntegerField().clean(request.POST.get("thumb")))


def _version(domain: Domain, number: int | None) -> ModelVersion | None:
    """Without a number the newest, so that the chat moves on by itself when a training ends."""
    if number is None:
        return versions.newest(domain)
    version = versions.numbered(domain, number)
    if not version:
        raise Refused(f"There is no v{number} any more. Pick another version.")
    return version


def _conversation(request: HttpRequest, domain: Domain) -> Conversation:
    """The user's own that the tab names, or else a new one."""
    try:
        known = access.get(request.user, Conversation, request.POST.get("conversation"))
    except Http404:
        known = None
    if known and known.domain_id == domain.pk and known.is_test_chat_of(request.user.pk):
        return known
    return chat.start(domain, by=request.user, channel=Conversation.Channel.TEST)
