"""Sources."""

from django.urls import include, path

from intents.web import sources

_in_a_domain = [
    path("documents/", sources.index, name="sources"),
    path("documents/<int:pk>/", sources.show, name="source"),
    path("documents/add-files", sources.add_files, name="add-source-files"),
    path("documents/add-text", sources.add_text, name="add-source-text"),
    path("documents/add-url", sources.add_url, name="add-source-url"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("documents/<int:pk>/save", sources.save, name="save-source"),
    path("documents/<int:pk>/refresh", sources.refresh, name="refresh-source"),
    path("documents/<int:pk>/delete", sources.delete, name="delete-source"),
    path("documents/<int:pk>/original", sources.original, name="source-original"),
]
