"""A domain's People page: its members, invitations and chat tokens."""

from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from engine.results import Json
from intents import access
from intents.models import Invitation, Membership, Role
from intents.services import accounts, invitations, people, tokens
from intents.web import clients, links, writes
from intents.web.pages import domain_page

_ROLE = forms.TypedChoiceField(choices=Role.choices, coerce=lambda value: Role(int(value)))


def me(request: HttpRequest) -> User:
    """For views that need a sign-in."""
    return cast(User, request.user)


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    members = domain.memberships.select_related("user").order_by("-role", "user__username")
    context: Json = {"members": members, "roles": Role.choices[::-1], "is_owner": domain.role == Role.OWNER}
    if context["is_owner"]:
        context |= {
            "is_local": clients.is_local(request),
            "invitations": invitations.standing().filter(domain=domain),
            "resettable": set(access.resettable(me(request)).values_list("pk", flat=True)),
            "tokens": tokens.working()
            .filter(domain=domain, user__memberships__domain=domain)
            .select_related("user"),
            "is_last_owner": not people.owners(domain).exclude(user=me(request)).exists(),
        }
    return domain_page(request, domain, "settings/people.html", **context)


@writes.write
def invite(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.OWNER)
    role = _ROLE.clean(request.POST.get("role"))
    key = invitations.create(domain, role=role, note=request.POST.get("note", ""), by=me(request))
    return {
        "secret": links.address(request, "join", key),
        "title": "Send this invitation",
        "about": f"Whoever opens it first joins {domain} as {role.label.lower()}. "
        f"It works once, for {invitations.LIFE.days} days, and is not shown again.",
    }


@writes.write
def withdraw(request: HttpRequest, pk: int) -> Json:
    invitations.withdraw(access.get(request.user, Invitation, pk, need=Role.OWNER))
    return {"message": "That invitation no longer works."}


@writes.write
def save(request: HttpRequest, pk: int) -> Json:
    member, role = _member(request, pk), _ROLE.clean(request.POST.get("value"))
    people.set_role(member, role, by=me(request))
    return {"message": f"{member.user} is now {'a' if role == Role.VIEWER else 'an'} {role.label.lower()}."}


@writes.write
def hand_over(request: HttpRequest, pk: int) -> Json:
    member = _member(request, pk)
    people.hand_over(member, by=me(request))
    return {"message": f"{member.user} now owns {member.domain}, and you are an editor."}


@writes.write
def remove(request: HttpRequest, pk: int) -> Json:
    member = _member(request, pk)
    receipt = people.remove(member, by=me(request))
    undo = reverse("readmit-member", args=[member.domain.slug], query={"receipt": receipt})
    return {"message": f"Removed {member.user}.", "undo": undo}


@writes.write
def readmit(request: HttpRequest, slug: str) -> None:
    domain = access.get_domain(request.user, slug, need=Role.OWNER)
    people.readmit(domain, request.GET.get("receipt", ""), by=me(request))


@writes.write
def leave(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug)
    people.leave(domain, by=me(request))
    return {"message": f"You left {domain}.", "location": reverse("domains")}


@writes.write
def reset(request: HttpRequest, pk: int) -> Json:
    return reset_link(request, _member(request, pk).user)


def reset_link(request: HttpRequest, user: User) -> Json:
    return {
        "secret": links.address(request, "reset-password", accounts.start_reset(user, by=me(request))),
        "title": f"Send this link to {user}",
        "about": "It lets them choose a new password. It works once, for a day, and is not shown again.",
    }


def _member(request: HttpRequest, pk: int) -> Membership:
    return access.get(request.user, Membership, pk, need=Role.OWNER)
