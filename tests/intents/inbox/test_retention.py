from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F
from django.urls import reverse

from intents.errors import NotFound
from intents.models import Change, Conversation, Turn
from intents.services import changes, chat, inbox, retention


def age(**span):
    """Moves all that has happened into the past."""
    Turn.objects.update(at=F("at") - timedelta(**span))
    Conversation.objects.update(last_at=F("last_at") - timedelta(**span))
    Change.objects.update(at=F("at") - timedelta(**span))


def kept():
    retention.expire()
    return [turn.text for turn in Turn.objects.all()]


def everything_stored():
    return repr([list(model.objects.values()) for model in apps.get_app_config("intents").get_models()])


@pytest.fixture
def logs_off(cast):
    return lambda: retention.configure(cast.domain, by=cast.owner, keep_logs=False)


def test_a_conversation_expires_after_90_days(hear):
    hear("hello")
    age(days=2)
    hear("hey")
    age(days=89)

    assert (kept(), Conversation.objects.count()) == (["hey"], 1)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_conversation_that_goes_on_loses_its_old_turns(hear, helpdesk_version, restarted):
    (old,) = hear("hello zebra")
    age(days=91)
    chat.say(old.conversation, text="good morning", version=helpdesk_version)
    if restarted:
        Conversation.objects.update(state=None)

    assert kept() == ["good morning"]
    assert "zebra" not in everything_stored()


def test_a_shorter_time_erases_only_once_it_could_have_been_undone(cast, hear):
    hear("hello")
    age(days=30)
    retention.configure(cast.domain, by=cast.owner, log_days=9)
    assert kept() == ["hello"]

    age(minutes=11)
    assert kept() == []


def test_turning_the_logs_off_hides_them_at_once_and_can_be_undone(cast, editor, miss, logs_off):
    miss("zebra crossing")
    age(days=1)

    def shown():
        names = ("inbox", "conversations", "dashboard")
        return ["zebra" in editor.get(reverse(name, args=["travel"])).text for name in names]

    change = logs_off()
    assert (shown(), kept()) == ([False] * 3, ["zebra crossing"])

    changes.undo(change, by=cast.owner)
    assert shown() == [True] * 3

    cast.domain.refresh_from_db()
    logs_off()
    age(minutes=11)
    assert kept() == []


def test_without_logs_a_conversation_works_and_is_erased_once_it_is_over(hear, logs_off):
    logs_off()

    _, answer = hear("track my order", "Z991")
    chat.rate(answer, -1)
    assert answer.answer["slots"] == {"order_id": "Z991"}
    assert set(Turn.objects.values_list("flagged", "counted_on")) == {(False, None)}

    age(minutes=29)
    assert kept() == ["track my order", "Z991"]
    age(minutes=2)
    assert (kept(), "Z991" in everything_stored()) == ([], False)


def test_without_logs_an_author_sees_why_only_in_their_own_test_chat(cast, editor, hear, talk, logs_off):
    logs_off()
    (customers,), own = hear("hello"), talk("hello")

    assert [editor.get(reverse("why", args=[turn.pk])).status_code for turn in (customers, own)] == [404, 200]

    retention.configure(cast.domain, by=cast.owner, keep_logs=True)
    assert editor.get(reverse("why", args=[customers.pk])).status_code == 404
    assert editor.get(reverse("conversations", args=["travel"])).context["rows"] == []


@pytest.mark.parametrize("days", ["0", "3651", "soon", ""])
def test_a_bad_number_of_days_is_refused(cast, client, days):
    client.force_login(cast.owner)

    values = {"field": "log_days", "value": days, "was": "90"}
    assert client.post(reverse("save-inbox-settings", args=["travel"]), values).status_code == 400
    cast.domain.refresh_from_db()
    assert cast.domain.log_days == 90


def test_nothing_remains_of_an_erased_conversation(cast, editor, hear, miss, helpdesk_version):
    ignored, _ = miss("zebra crossing", "my zebra is ill")
    conversation = ignored.conversation
    chat.say(conversation, text="one more zebra", version=helpdesk_version, key="k")
    (folder := retention.workspace(conversation.pk)).mkdir(parents=True)
    (folder / "note.txt").write_text("zebra")
    hear("hello")
    editor.get(reverse("inbox", args=["travel"]))
    inbox.ignore(cast.domain, inbox.Chosen([ignored.pk]), by=cast.editor)

    editor.post(reverse("erase-conversation", args=[conversation.pk]))

    stored = everything_stored()
    assert ("zebra" in stored, str(conversation.pk) in stored, folder.exists()) == (False, False, False)
    assert (kept(), editor.get(reverse("inbox", args=["travel"])).context["piles"]) == (["hello"], [])


def test_a_turn_under_way_does_not_bring_an_erased_conversation_back(hear, helpdesk_version):
    conversation = hear("hello")[0].conversation
    chat.erase(conversation)

    with pytest.raises(NotFound, match="erased"):
        chat.say(conversation, text="hey", version=helpdesk_version)
    assert (Conversation.objects.count(), Turn.objects.count()) == (0, 0)
