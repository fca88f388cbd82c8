"""Checks, history and changes to many rows at once."""

from django.urls import include, path

from intents.web import checks, domains

_in_a_domain = [
    path("checks/", checks.index, name="checks"),
    path("checks/count", checks.count, name="checks-count"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("changes/<int:pk>/undo", domains.undo, name="undo"),
]
