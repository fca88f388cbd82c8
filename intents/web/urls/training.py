"""Jobs, model versions and their tests."""

from django.urls import include, path

from intents.web import jobs, tests, versions

_in_a_domain = [
    path("models/", versions.index, name="versions"),
    path("models/<int:number>/", versions.show, name="version"),
    path("models/<int:number>/changes/", versions.diff, name="version-diff"),
    path("models/<int:number>/bundle", versions.bundle, name="version-bundle"),
    path("tests/", tests.index, name="tests"),
    path("tests/<int:pk>/", tests.show, name="test"),
    path("tests/run", tests.run, name="run-tests"),
    path("tests/add", tests.add, name="add-test"),
    path("tests/add-utterances", tests.add_utterances, name="add-test-utterances"),
    path("train", versions.train, name="train"),
    path("jobs/<int:pk>/", jobs.show, name="job"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("jobs/<int:pk>/cancel", jobs.cancel, name="cancel-job"),
    path("models/<int:pk>/publish", versions.publish, name="publish"),
    path("models/<int:pk>/roll-back", versions.roll_back, name="roll-back"),
    path("models/<int:pk>/restore", versions.restore, name="restore-version"),
    path("conversations/<uuid:pk>/keep", tests.keep_conversation, name="keep-conversation"),
    path("turns/<int:pk>/keep-passage", tests.keep_passage, name="keep-passage"),
    path("utterances/<int:pk>/expect", tests.expect_intent, name="expect-intent"),
    path("tests/<int:pk>/save", tests.save, name="save-savedconversation"),
    path("tests/<int:pk>/delete", tests.delete, name="delete-test"),
    path("tests/<int:pk>/add-turn", tests.add_turn, name="add-savedturn"),
    path("saved-turns/<int:pk>/save", tests.save_turn, name="save-savedturn"),
    path("saved-turns/<int:pk>/accept", tests.accept_turn, name="accept-savedturn"),
    path("saved-turns/<int:pk>/delete", tests.delete_turn, name="delete-savedturn"),
]
