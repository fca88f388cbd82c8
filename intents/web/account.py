"""Your own account: its password and its API tokens."""

from django.contrib import auth
from django.contrib.auth import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.services import accounts, throttling, tokens
from intents.web import writes
from intents.web.people import me

_GUESSES_A_MINUTE = 10


class ChangePassword(forms.PasswordChangeForm):
    error_messages = {
        **forms.PasswordChangeForm.error_messages,
        "password_incorrect": "That is not your current password.",
    }


@login_required
def show(request: HttpRequest) -> HttpResponse:
    mine = tokens.working().filter(user=me(request)).select_related("domain")
    return render(request, "accounts/account.html", {"tokens": mine, "domains": access.domains(request.user)})


@writes.write
def set_password(request: HttpRequest) -> Json:
    user = me(request)
    throttling.check(f"password:{user.pk}", per_minute=_GUESSES_A_MINUTE)
    form = (ChangePassword if user.has_usable_password() else forms.SetPasswordForm)(user, request.POST)
    if not form.is_valid():
        raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    accounts.set_password(user, form.cleaned_data["new_password1"])
    auth.update_session_auth_hash(request, user)
    return {"message": "Your password is set. Any other browser was signed out."}


@writes.write
def add_token(request: HttpRequest) -> Json:
    slug = request.POST.get("domain")
    domain = access.get_domain(request.user, slug) if slug else None
    reach = f"can only chat with {domain}" if domain else "can do all that you can, so keep it on a server"
    return {
        "secret": tokens.create(me(request), name=request.POST.get("name", ""), domain=domain),
        "title": "Copy the token now",
        "about": f"It {reach}. It is not shown again.",
    }


@writes.write
def revoke_token(request: HttpRequest, pk: int) -> Json:
    token = access.get_token(me(request), pk)
    tokens.revoke(token, by=me(request))
    return {"message": f"Revoked “{token}”.", "undo": reverse("restore-token", args=[pk])}


@writes.write
def restore_token(request: HttpRequest, pk: int) -> None:
    tokens.restore(access.get_token(me(request), pk), by=me(request))
