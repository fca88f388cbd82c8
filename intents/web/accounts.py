from typing import Any

import sesame.views
from django.contrib.auth import views
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. Both are case-sensitive.",
    }


class SignIn(views.LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm


class SignInLink(sesame.views.LoginView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return super().dispatch(request, *args, **kwargs)
        except PermissionDenied:
            if request.user.is_authenticated:
                return redirect("domains")
            return render(request, "accounts/sign_in.html", {"spent_link": True}, status=403)


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    return render(request, "accounts/sign_in.html", {"locked_out": True}, status=429)
