import pytest
from django.urls import reverse

from intents.models import Change, SavedTurn, Utterance
from intents.selectors import versions
from intents.services import changes, slot_types, sources, webhooks
from tests.helpdesk import POLICY

FEE = "Each extra kilogram costs 12 euros."
QUESTION = "can I take 25 kilos in economy"


@pytest.fixture
def save(editor):
    def save(field, value, was=""):
        return editor.post(
            reverse("save-domain", args=["travel"]), {"field": field, "value": value, "was": was}
        )

    return save


def test_a_training_setting_is_an_untrained_change_and_an_empty_one_is_the_default(cast, save):
    save("training_options:epochs", "12")
    save("training_options:learning_rate", "0.01")
    save("training_options:device", "cpu")
    save("training_options:epochs", "", was="12")
    save("temperature", "0", was="0.7")

    cast.domain.refresh_from_db()
    assert (cast.domain.training_options, cast.domain.temperature) == (
        {"learning_rate": 0.01, "device": "cpu"},
        0,
    )
    assert versions.changes_since(cast.domain, None) == 4


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("training_options:epochs", "0", "from 1 to 1,000"),
        ("training_options:epochs", "many", "whole number"),
        ("training_options:pretrained", "/some/folder", "no such training setting"),
        ("training_options:device", "toaster", "cannot be"),
        ("intent_threshold", "55", "less than or equal to 1"),
        ("answer_threshold", "nan", "Enter a number"),
        ("phrases:fallback", "Sorry, {name}", "no value for {name}"),
        ("phrases:nothing", "Hm", "no built-in phrase"),
        ("hand_over_emails", "a@example.com, nobody", "“nobody” is not an e-mail address"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(save, field, value, cause):
    answer = save(field, value)

    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_phrases_and_thresholds_reach_the_bot_without_training(save, policy, talk):
    assert talk("may cats travel in the cabin").answer["kind"] == "document"

    save("phrases:fallback", "No idea.")
    save("answer_threshold", "1")

    assert talk("may cats travel in the cabin").answer["reply"] == "No idea."


def test_retrain_everything_is_for_that_one_training(cast, editor, helpdesk_version):
    editor.post(reverse("retrain", args=["travel"]))

    assert cast.domain.jobs.get(kind="train").arguments == {"retrain_everything": True}


def test_a_viewer_sees_neither_a_webhooks_address_nor_anyone_its_secret(cast, client):
    endpoint = webhooks.add(cast.domain, name="crm", url="https://example.com/k3y", by=cast.editor)

    for user, sees_address in ((cast.editor, True), (cast.viewer, False)):
        client.force_login(user)
        page = client.get(reverse("actions", args=["travel"])).text
        assert (endpoint.url in page, endpoint.secret in page) == (sees_address, False)


def test_the_try_it_box_shows_what_a_type_finds(cast, editor):
    city = slot_types.add(cast.domain, name="city", by=cast.editor)
    slot_types.add_values(city, lines="Mumbai, Bombay", by=cast.editor)

    page = editor.get(reverse("slot-type", args=["travel", city.pk]), {"try": "off to bombay"})

    assert page.context["found"] == [("bombay", "Mumbai")]


def test_why_names_the_nearest_utterances(editor, helpdesk_version, talk):
    page = editor.get(reverse("why", args=[talk("where is my order now").pk]))

    assert page.context["nearest"][0][:2] == ("where is my order", "track_order")


def test_a_turn_becomes_an_utterance_or_a_test_with_its_spans_and_context(editor, helpdesk_version, talk):
    url = reverse("learn-turn", args=[talk("hello", "so where is order F52").pk])

    editor.post(url, {"do": "test", "intent": "track_order"})
    saved = SavedTurn.objects.order_by("pk").values_list("text", "intent")
    assert list(saved) == [("hello", ""), ("so where is order F52", "track_order")]
    assert editor.post(url, {"do": "test", "intent": "track_order"}).status_code == 409

    editor.post(url, {"do": "utterance", "intent": "track_order"})
    kept = Utterance.objects.get(text="so where is order F52")
    assert (kept.spans, kept.previous_intent, kept.test_only) == ([[18, 21, "order_id"]], "greet", False)

    editor.post(url, {"do": "out-of-scope"})
    assert Utterance.objects.get(text=kept.text).intent is None


def test_a_pin_answers_until_it_is_undone_or_its_text_is_gone(cast, editor, policy, talk, run_jobs):
    def reply():
        run_jobs()
        return talk(QUESTION).answer["reply"]

    before = reply()
    pin = {"do": "pin", "source": policy.pk, "passage": FEE, "heading": ["Baggage", "Economy"]}
    url = reverse("correct-turn", args=[talk(QUESTION).pk])

    editor.post(url, pin)
    assert (reply(), versions.changes_since(cast.domain, None)) == (FEE, 0)
    changes.undo(Change.objects.first(), by=cast.editor)
    assert reply() == before != FEE

    editor.post(url, pin)
    sources.edit(policy, title="Baggage", collection="", text=POLICY.replace("12", "15"), by=cast.editor)
    assert "12 euros" not in reply()
    assert "no longer has this passage" in editor.get(reverse("corrections", args=["travel"])).text
