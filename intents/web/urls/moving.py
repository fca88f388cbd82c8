"""Import and export."""

from django.urls import include, path

from intents.web import transfer

_in_a_domain = [
    path("transfer/", transfer.index, name="transfer"),
    path("import", transfer.start_import, name="import"),
    path("export", transfer.export, name="export"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
]
