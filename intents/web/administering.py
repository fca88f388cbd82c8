"""Every account of the studio, for its administrator."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from engine.results import Json
from intents import access
from intents.services import accounts
from intents.web import writes
from intents.web.pages import paged
from intents.web.people import me, reset_link


@login_required
def index(request: HttpRequest) -> HttpResponse:
    domains = Count("memberships", filter=Q(memberships__domain__deleted_at=None))
    everyone = access.accounts(me(request)).annotate(domain_count=domains)
    return render(request, "accounts/index.html", {"accounts": paged(request, everyone, size=100)})


@writes.write
def reset(request: HttpRequest, pk: int) -> Json:
    return reset_link(request, _account(request, pk))


@writes.write
def suspend(request: HttpRequest, pk: int) -> Json:
    user = _account(request, pk)
    inherited = ", ".join(map(str, accounts.suspend(user, by=me(request))))
    message = f"Suspended {user}." + (inherited and f" You now own {inherited}, which had no other owner.")
    return {"message": message, "undo": reverse("reinstate-account", args=[pk])}


@writes.write
def reinstate(request: HttpRequest, pk: int) -> Json:
    accounts.reinstate(user := _account(request, pk), by=me(request))
    return {"message": f"{user} can sign in again."}


def _account(request: HttpRequest, pk: int) -> User:
    return get_object_or_404(access.accounts(me(request)), pk=pk)
