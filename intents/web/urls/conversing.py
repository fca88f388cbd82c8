"""The test chat and the settings that shape a conversation."""

from django.urls import include, path

from intents.web import chat, domains

_in_a_domain = [
    path("chat/", chat.index, name="chat"),
    path("chat/say", chat.say, name="say"),
    path("settings/", domains.settings, name="settings"),
    path("save", domains.save, name="save-domain"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
]
