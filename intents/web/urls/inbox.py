"""Logged conversations, and what to learn from them."""

from django.urls import include, path

from intents.web import chat, conversations, dashboard, inbox

_in_a_domain = [
    path("inbox/", inbox.index, name="inbox"),
    path("inbox/decide", inbox.decide, name="decide"),
    path("inbox/conversations/", conversations.index, name="conversations"),
    path("inbox/conversations/<uuid:pk>/", conversations.show, name="conversation"),
    path("inbox/dashboard/", dashboard.show, name="dashboard"),
    path("settings/logs/", conversations.settings, name="inbox-settings"),
    path("settings/logs/save", conversations.save_settings, name="save-inbox-settings"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("conversations/<uuid:pk>/erase", conversations.erase, name="erase-conversation"),
    path("conversations/<uuid:pk>/close", conversations.mark_done, name="close-conversation"),
    path("conversations/<uuid:pk>/reopen", conversations.reopen, name="reopen-conversation"),
    path("turns/<int:pk>/rate", chat.rate, name="rate-turn"),
]
