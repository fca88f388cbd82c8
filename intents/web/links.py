"""Where invitation and reset links lead. Opening one spends nothing, so a chat app may preview it."""

from typing import Any

from django.contrib import auth
from django.contrib.auth import forms
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from intents.errors import Refused
from intents.services import accounts, invitations, throttling

_TRIES_A_MINUTE = 20  # each try tells whether a name is taken


class NewAccount(forms.UserCreationForm):  # type: ignore[type-arg]
    class Meta(forms.UserCreationForm.Meta):
        model = User
        error_messages = {
            "username": {
                "unique": "Someone has that name. Choose another, or sign in if it is yours.",
                "invalid": "A name can have letters, digits and @ . + - _ but no spaces.",
            }
        }


def address(request: HttpRequest, name: str, key: str) -> str:
    """The key is in the query string, which is never logged."""
    return request.build_absolute_uri(reverse(name, query={"key": key}))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    invitation = invitations.find(request.GET.get("key", ""))
    if not invitation:
        return _spent(request, "invitation")
    domain, user = invitation.domain, request.user
    member = domain.memberships.filter(user=user.pk or 0, role__gte=invitation.role).first()
    form = NewAccount(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"invitation": invitation, "member": member, "form": form}
    if request.method == "POST" and not member:
        try:
            throttling.check(f"invitation:{invitation.pk}", per_minute=_TRIES_A_MINUTE)
            if isinstance(user, User):
                invitations.accept(invitation, user)
                return redirect("intents", domain.slug)
            if form.is_valid():
                invitations.accept(invitation, newcomer := form.save(commit=False))
                _sign_in(request, newcomer)
                return redirect("intents", domain.slug)
        except Refused as refusal:
            context["problem"] = str(refusal)
        except IntegrityError:
            context["problem"] = "Someone took that name a moment ago. Choose another."
    return render(request, "accounts/join.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def reset_password(request: HttpRequest) -> HttpResponse:
    reset = accounts.find_reset(request.GET.get("key", ""))
    if not reset:
        return _spent(request, "reset link")
    form = forms.SetPasswordForm(reset.user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        has_tokens = reset.user.tokens.filter(domain=None, revoked_at=None).exists()
        return render(
            request, "accounts/reset.html", {"reset": reset, "form": form, "has_tokens": has_tokens}
        )
    try:
        accounts.finish_reset(reset, password=form.cleaned_data["new_password1"])
    except Refused:
        return _spent(request, "reset link")
    _sign_in(request, reset.user)
    return redirect("domains")


def _sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def _spent(request: HttpRequest, what: str) -> HttpResponse:
    return render(request, "accounts/spent.html", {"what": what}, status=404)
