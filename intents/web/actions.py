"""The Actions page: webhooks, the hand-over, and the functions that the operator registered."""

from collections import defaultdict

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from engine.results import Json
from intents import access
from intents.models import Role
from intents.models.actions import Webhook
from intents.selectors import actions
from intents.services import webhooks
from intents.web import writes
from intents.web.pages import domain_page

_FIELDS: dict[str, forms.Field] = {
    "name": writes.text(),
    "url": writes.text(),
    "timeout_seconds": forms.FloatField(),
}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    users = defaultdict(list)
    for intent in domain.intents.exclude(action=""):
        users[intent.action].append(intent)
    own = list(domain.webhooks.select_related("endpoint"))
    handed_over = domain.conversations.exclude(handed_over_at=None).order_by("-handed_over_at")
    return domain_page(
        request,
        domain,
        "settings/actions.html",
        webhooks=[(webhook, users[webhook.name]) for webhook in own],
        provided=[(offer, users[offer.name]) for offer in actions.provided()],
        webhook_names={"": "None"} | {webhook.name: webhook.name for webhook in own},
        can_mail=bool(settings.EMAIL_URL),
        handed_over=handed_over.count(),
        last_handed_over=handed_over.values_list("handed_over_at", flat=True).first(),
    )


@writes.write
def add(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    name, url = request.POST.get("name", ""), request.POST.get("url", "")
    return _revealed(webhooks.add(domain, name=name, url=url, by=request.user).secret)


@writes.write
def save(request: HttpRequest, pk: int) -> Json:
    webhook = access.get(request.user, Webhook, pk, need=Role.EDITOR)
    fields = writes.edited(request, webhook, _FIELDS)
    if "url" in fields:
        webhooks.move(webhook, **fields)
        return {"message": f"Changed the address of {webhook}."}
    return writes.undoable(webhooks.update(webhook, by=request.user, **fields))


@writes.write
def renew(request: HttpRequest, pk: int) -> Json:
    return _revealed(webhooks.renew_secret(access.get(request.user, Webhook, pk, need=Role.EDITOR)))


@writes.write
def test(request: HttpRequest, pk: int) -> Json:
    webhook = access.get(request.user, Webhook, pk, need=Role.EDITOR)
    names = ", ".join(f"{{{name}}}" for name in list(webhooks.test(webhook))[:10])
    return {
        "message": f"{webhook} answered. " + (f"Replies can use {names}." if names else "It sent no values.")
    }


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    webhook = access.get(request.user, Webhook, pk, need=Role.EDITOR)
    return writes.undoable(webhooks.delete(webhook, by=request.user))


def _revealed(secret: str) -> Json:
    about = "Each call is signed with it, so that your system can tell it came from this bot."
    return {"secret": secret, "title": "Copy the secret now", "about": f"{about} It is never shown again."}
