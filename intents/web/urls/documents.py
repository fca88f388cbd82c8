"""Sources."""

from django.urls import include, path

from intents.web import sources

_in_a_domain = [
    path("documents/", sources.index, name="sources"),
    path("documents/<int:pk>/", sources.show, name="source"),
    path("documents/add-files", sources.add_files, name="add-source-files"),
    path("documents/add-text", sources.add_text, name="add-source-text"),
    path("documents/add-url", sources.add_url, name="add-source-url"),
    path("documents/refresh-pages", sources.refresh_pages, name="refresh-pages"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("documents/<int:pk>/save", sources.save, name="save-source"),
    path("documents/<int:pk>/refresh", sources.refresh, name="refresh-source"),
    path("documents/<int:pk>/uncorrect", sources.uncorrect, name="uncorrect-source"),
    path("documents/<int:pk>/drop-set-aside", sources.drop_set_aside, name="drop-set-aside"),
    path("documents/<int:pk>/draft-intents", sources.draft_intents, name="draft-intents"),
    path("documents/<int:pk>/delete", sources.delete, name="delete-source"),
    path("documents/<int:pk>/original", sources.original, name="source-original"),
]
