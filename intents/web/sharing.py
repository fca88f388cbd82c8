"""The Share page, where an owner puts the bot before the public."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from engine.results import Json
from intents import access
from intents.models import Role
from intents.selectors import versions
from intents.services import sharing
from intents.web import clients, writes
from intents.web.pages import domain_page

_FIELDS: dict[str, forms.Field] = {
    "link_on": writes.switch(),
    "widget_on": writes.switch(),
    "origins": writes.Chips(max_length=2_000),
    "title": writes.text(),
    "greeting": writes.text(),
    "invitation": writes.text(),
}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    shared = sharing.of(domain)
    return domain_page(
        request,
        domain,
        "settings/sharing.html",
        sharing=shared,
        locked=domain.role < Role.OWNER,
        live=versions.live(domain),
        link=request.build_absolute_uri(reverse("site-chat", args=[shared.key])),
        script=request.build_absolute_uri(reverse("site-widget", args=[shared.key])),
        is_local=clients.is_local(request),
    )


@writes.write
def save(request: HttpRequest, slug: str) -> Json:
    shared = sharing.of(access.get_domain(request.user, slug, need=Role.OWNER))
    return writes.undoable(sharing.update(shared, by=request.user, **writes.edited(request, shared, _FIELDS)))


@writes.write
def renew(request: HttpRequest, slug: str) -> Json:
    shared = sharing.of(access.get_domain(request.user, slug, need=Role.OWNER))
    return writes.undoable(sharing.renew(shared, by=request.user))
