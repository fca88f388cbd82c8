"""The editor: intents and their parts."""

from django.urls import include, path

from intents.web import hints, intents, jump, replies, slots, utterances

_in_a_domain = [
    path("", intents.index, name="intents"),
    path("intents/<int:pk>/", intents.show, name="intent"),
    path("intents/add", intents.create, name="add-intent"),
    path("out-of-scope/", intents.out_of_scope, name="out-of-scope"),
    path("out-of-scope/add", utterances.add_out_of_scope, name="add-out-of-scope"),
    path("out-of-scope/hints", hints.out_of_scope, name="out-of-scope-hints"),
    path("jump/", jump.choices, name="jump"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("intents/<int:pk>/save", intents.save, name="save-intent"),
    path("intents/<int:pk>/delete", intents.delete, name="delete-intent"),
    path("intents/<int:pk>/add-utterance", utterances.add, name="add-utterance"),
    path("intents/<int:pk>/add-slot", slots.add, name="add-slot"),
    path("intents/<int:pk>/add-reply", replies.add, name="add-reply"),
    path("intents/<int:pk>/utterance-hints", hints.utterance, name="utterance-hints"),
    path("intents/<int:pk>/reply-hints", hints.reply, name="reply-hints"),
    path("utterances/<int:pk>/save", utterances.save, name="save-utterance"),
    path("utterances/<int:pk>/tag", utterances.tag, name="tag-utterance"),
    path("utterances/<int:pk>/delete", utterances.delete, name="delete-utterance"),
    path("slots/<int:pk>/save", slots.save, name="save-slot"),
    path("slots/<int:pk>/delete", slots.delete, name="delete-slot"),
    path("replies/<int:pk>/save", replies.save, name="save-reply"),
    path("replies/<int:pk>/delete", replies.delete, name="delete-reply"),
]
