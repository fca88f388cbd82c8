import pytest
from django.urls import reverse

from intents.models import Conversation, Turn
from intents.services import chat
from intents.web import conversations


@pytest.fixture
def listed(editor):
    def listed(**query):
        return [
            row.text for row in editor.get(reverse("conversations", args=["travel"]), query).context["rows"]
        ]

    return listed


@pytest.fixture
def say(editor, helpdesk_version):
    return lambda text, **values: editor.post(reverse("say", args=["travel"]), {"text": text, **values})


def test_a_hand_over_is_first_until_it_is_marked_done(editor, hear, listed):
    asked, _ = hear("talk to a person", "ana@example.com")
    hear("hello")
    hear("good morning")
    assert listed() == ["talk to a person", "good morning", "hello"]

    undo = editor.post(reverse("close-conversation", args=[asked.conversation_id])).json()["undo"]
    assert listed() == ["good morning", "hello", "talk to a person"]

    editor.post(undo)
    assert listed()[0] == "talk to a person"


def test_a_search_finds_words_in_any_case_an_intent_or_an_id_and_shows_the_match(hear, listed):
    first, _ = hear("hello", "Wo ist meine ÜBERWEISUNG")
    hear("track order A17")
    hear("100% wool")

    assert listed(q="überweisung") == ["Wo ist meine ÜBERWEISUNG"]
    assert listed(q="ORDER a17") == ["track order A17"]
    assert "track order A17" in listed(q="track_order")
    assert listed(q=str(first.conversation_id)) == ["hello"]
    assert listed(q="%") == ["100% wool"]
    assert listed(q="a\0b") == []


def test_conversations_are_filtered_by_channel_and_kind(editor, hear, miss, listed):
    chat.rate(hear("hello", channel=Conversation.Channel.SITE)[0], -1)
    hear("talk to a person", "ana@example.com")
    miss("zebra crossing")

    assert listed(channel="site") == listed(only="disliked") == ["hello"]
    assert listed(only="person") == ["talk to a person"]
    assert listed(only="missed") == ["zebra crossing"]
    assert (
        '<option value="site">Website</option>' in editor.get(reverse("conversations", args=["travel"])).text
    )


def test_a_link_to_a_turn_opens_the_page_that_has_it(editor, hear, monkeypatch):
    monkeypatch.setattr(conversations, "_TURNS_A_PAGE", 2)
    *_, last = hear("hello", "hey", "good morning")
    url = reverse("conversation", args=["travel", last.conversation_id])

    page = editor.get(url, {"turn": last.pk})
    assert list(page.context["page"]) == [last]
    assert f'id="turn-{last.pk}" class="sought"' in page.text
    assert editor.get(url, {"turn": "x"}).context["page"].number == 1


def test_only_who_got_an_answer_in_the_test_chat_rates_it(cast, editor, say):
    say("hello")
    url = reverse("rate-turn", args=[Turn.objects.get().pk])

    assert [editor.post(url, {"thumb": thumb}).status_code for thumb in ("-1", "2", "")] == [200, 400, 400]
    editor.force_login(cast.owner)
    assert editor.post(url, {"thumb": "1"}).status_code == 400
    assert Turn.objects.get().thumb == -1


def test_the_test_chat_opens_on_a_version_and_that_version_answers(cast, editor, say, helpdesk_version):
    cast.domain.versions.create(number=2, bundle=helpdesk_version.bundle.name)
    url = reverse("chat", args=["travel"])

    assert 'value="1" selected' in editor.get(url, {"version": 1}).text
    assert "There is no v9" in editor.get(url, {"version": 9}).text
    say("hello", version="1")
    say("hello")
    assert [turn.version_number for turn in Turn.objects.all()] == [1, 2]
