"""Signing in, and the list of domains."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path

from intents.web import accounts, domains

_in_a_domain = [
    path("delete", domains.delete, name="delete-domain"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("", domains.index, name="domains"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/link/", accounts.SignInLink.as_view(), name="sign-in-link"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("new-domain/", domains.new, name="new-domain"),
    path("add-domain", domains.create, name="add-domain"),
]
