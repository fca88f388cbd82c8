"""Checks, history and changes to many rows at once."""

from django.urls import include, path

from intents.web import changes, checks, organising, search

_in_a_domain = [
    path("checks/", checks.index, name="checks"),
    path("checks/count", checks.count, name="checks-count"),
    path("checks/<slug:key>/fix/<int:number>", checks.fix, name="fix-finding"),
    path("checks/<slug:key>/dismiss", checks.dismiss, name="dismiss-finding"),
    path("checks/<slug:key>/restore", checks.restore, name="restore-finding"),
    path("search/", search.index, name="search"),
    path("replace/", search.preview, name="replace"),
    path("replace/all", search.replace, name="replace-all"),
    path("utterances/change", organising.change_many, name="bulk"),
    path("intents/names", organising.intent_names, name="intent-names"),
    path("intents/<int:pk>/reorganise/", organising.reorganise, name="reorganise-intent"),
    path("history/", changes.index, name="history"),
    path("restore", changes.restore_domain, name="restore-domain"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("changes/<int:pk>/undo", changes.undo, name="undo"),
    path("intents/<int:pk>/merge", organising.merge, name="merge-intent"),
    path("intents/<int:pk>/split", organising.split, name="split-intent"),
    path("intents/<int:pk>/duplicate", organising.duplicate, name="duplicate-intent"),
]
