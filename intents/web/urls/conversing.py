"""The test chat and the settings that shape a conversation."""

from django.urls import include, path

from intents.web import actions, chat, corrections, settings, slot_types, why

_in_a_domain = [
    path("chat/", chat.index, name="chat"),
    path("chat/say", chat.say, name="say"),
    path("slot-types/", slot_types.index, name="slot-types"),
    path("slot-types/add", slot_types.add, name="add-slot-type"),
    path("slot-types/<int:pk>/", slot_types.show, name="slot-type"),
    path("settings/", settings.general, name="settings"),
    path("settings/phrases/", settings.built_in_phrases, name="phrases"),
    path("settings/actions/", actions.index, name="actions"),
    path("settings/actions/add", actions.add, name="add-webhook"),
    path("settings/passages/", corrections.index, name="corrections"),
    path("save", settings.save, name="save-domain"),
    path("retrain", settings.retrain, name="retrain"),
    path("fetch-encoder", settings.fetch_encoder, name="fetch-encoder"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("slot-types/<int:pk>/save", slot_types.save, name="save-slottype"),
    path("slot-types/<int:pk>/delete", slot_types.delete, name="delete-slot-type"),
    path("slot-types/<int:pk>/add-values", slot_types.add_values, name="add-value"),
    path("slot-types/<int:pk>/save-value", slot_types.save_value, name="save-value"),
    path("slot-types/<int:pk>/delete-value", slot_types.delete_value, name="delete-value"),
    path("webhooks/<int:pk>/save", actions.save, name="save-webhook"),
    path("webhooks/<int:pk>/renew", actions.renew, name="renew-webhook"),
    path("webhooks/<int:pk>/test", actions.test, name="test-webhook"),
    path("webhooks/<int:pk>/delete", actions.delete, name="delete-webhook"),
    path("turns/<int:pk>/why", why.show, name="why"),
    path("turns/<int:pk>/learn", why.learn, name="learn-turn"),
    path("turns/<int:pk>/correct", corrections.add, name="correct-turn"),
    path("corrections/<int:pk>/delete", corrections.delete, name="delete-correction"),
]
