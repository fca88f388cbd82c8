import pytest
from django.urls import reverse

from engine import corpus
from intents.models import Intent, Reply, Utterance
from intents.selectors.corpus import load


def save(client, row, field, value, was="", **more):
    url = reverse(f"save-{row._meta.model_name}", args=[row.pk])
    return client.post(url, {"field": field, "value": value, "was": was, **more})


@pytest.fixture
def reply(cast):
    Intent.objects.create(domain=cast.domain, name="hi, there")
    return Reply.objects.create(intent=cast.intent, text="To {destination}.")


def test_every_setting_reaches_the_corpus_and_follows_renames(editor, cast, reply):
    slot = cast.intent.slots.get(name="destination")
    utterance = Utterance.objects.create(
        domain=cast.domain, intent=cast.intent, text="yes", pattern="[{destination}]"
    )
    for edit in [
        (slot, "type", "date", "string"),
        (slot, "remember", "true", "false"),
        (slot, "buttons", "Goa, please"),
        (reply, "conditions:destination", "Goa"),
        (reply, "samples:destination", "Pune"),
        (reply, "previous_intent", "hi, there"),
        (reply, "outcome", "failure"),
        (reply, "buttons", "Thanks"),
        (utterance, "previous_intent", "hi, there"),
        (utterance, "test_only", "true", "false"),
        (cast.intent, "only_after", "hi, there"),
        (cast.intent, "action", "list_files"),
        (cast.intent, "confirm", "true", "false"),
        (cast.intent, "context_requirements", "destination"),
        (slot, "name", "to", "destination"),
        (cast.domain.intents.get(name="hi, there"), "name", "greet", "hi, there"),
    ]:
        assert save(editor, *edit).status_code == 200, edit

    intent = load(cast.domain).intents[0]
    assert intent.slots[1] == corpus.Slot(
        "to", "date", required=True, remember=True, buttons=("Goa, please",)
    )
    assert intent.replies == (
        corpus.Reply(
            "To {to}.", (("to", "Goa"),), "greet", "failure", (("to", "Pune"),), buttons=("Thanks",)
        ),
    )
    assert intent.utterances == (corpus.Utterance("yes", (), "greet", test_only=True, pattern="[{to}]"),)
    assert (intent.only_after, intent.action, intent.confirm) == (("greet",), "list_files", True)
    assert intent.context_requirements == ("to",)


def test_an_emptied_condition_and_a_removed_button_are_gone(editor, reply):
    for value in ("Yes", "No", "Yes"):
        save(editor, reply, "buttons", value)
    save(editor, reply, "buttons", "Yes", remove="")
    save(editor, reply, "conditions:origin", "Goa")
    assert save(editor, reply, "conditions:origin", "Pune", was="").json()["stored"] == "Goa"
    save(editor, reply, "conditions:origin", "", was="Goa")

    reply.refresh_from_db()
    assert (reply.buttons, reply.conditions) == (["No"], [])


@pytest.mark.parametrize(
    ("of_reply", "field", "cause"),
    [
        (False, "action", "no action named"),
        (False, "only_after", "no intent named"),
        (True, "previous_intent", "no intent named"),
        (True, "outcome", "valid choice"),
        (True, "conditions", "cannot be changed"),
        (True, "text:origin", "cannot be changed"),
    ],
)
def test_a_setting_that_names_nothing_is_refused(editor, cast, reply, of_reply, field, cause):
    assert cause in save(editor, reply if of_reply else cast.intent, field, "print(1)").json()["error"]


def test_an_address_that_names_an_utterance_opens_its_page(editor, cast):
    rows = Utterance.objects.bulk_create(Utterance(domain=cast.domain, text=f"way {n}") for n in range(120))

    page = editor.get(reverse("out-of-scope", args=["travel"]), {"utterance": rows[69].pk}).text

    assert ("51–100 of 120" in page, f"utterance-{rows[69].pk}-test_only" in page) == (True, True)


def test_the_jump_box_lists_the_closest_name_first(editor, cast):
    Intent.objects.create(domain=cast.domain, name="flights")

    page = editor.get(reverse("jump", args=["travel"]), {"q": "FLIGHT"}).text

    assert page.index(">flights<") < page.index(">book_flight<") < page.index("Search all texts")
