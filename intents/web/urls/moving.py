"""Import and export."""

from django.urls import include, path

from intents.web import receipts, todos, transfer

_in_a_domain = [
    path("transfer/", transfer.index, name="transfer"),
    path("transfer/todos/", todos.index, name="todos"),
    path("import", transfer.preview, name="import"),
    path("export", transfer.export, name="export"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("new-domain/import", transfer.preview_in_new_domain, name="import-new"),
    path("previews/<int:pk>/columns", transfer.choose_column, name="choose-column"),
    path("previews/<int:pk>/accept", transfer.accept, name="accept-preview"),
    path("previews/<int:pk>/discard", transfer.discard, name="discard-preview"),
    path("jobs/<int:pk>/receipt", receipts.download, name="receipt"),
    path("todos/<int:pk>", todos.save, name="save-todo"),
]
