from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import reverse

from intents.models import Conversation, Domain, Turn
from intents.services import chat, inbox


@pytest.fixture
def dashboard(editor):
    return lambda **query: editor.get(reverse("dashboard", args=["travel"]), query).context


def table(chart):
    return {row.label: row.cells for row in chart.rows}


def test_it_counts_customers_messages_and_leaves_out_the_test_chat(hear, miss, dashboard):
    greeting, *_ = hear("hello", "good morning", "track my order", "A17")
    miss("do you sell gift cards", "sell gift cards", "zebra crossing")
    hear("hello", channel=Conversation.Channel.TEST)
    hear("opening hours", missed=True, channel=Conversation.Channel.TEST)
    chat.rate(greeting, 1)

    shown = dashboard()

    assert (shown["figures"].messages, shown["figures"].share_understood) == (7, 0.5)
    assert (shown["ups"], shown["downs"]) == (1, 0)
    assert shown["volume"].heads == ["Day", "Understood", "Uncertain", "Declined", "Follow-ups"]
    assert shown["volume"].rows[-1].cells == ["3", "0", "3", "1"]
    assert table(shown["top_intents"]) == {"greet": ["2"], "track_order": ["1"]}
    assert list(table(shown["top_unanswered"]).values()) == [["2"], ["1"]]


def test_a_question_that_was_dealt_with_is_no_longer_unanswered(cast, miss, dashboard):
    gifts, _ = miss("do you sell gift cards", "zebra crossing")

    inbox.ignore(cast.domain, inbox.Chosen([gifts.pk]), by=cast.editor)

    assert table(dashboard()["top_unanswered"]) == {"zebra crossing": ["1"]}


def test_a_period_ends_today_and_has_that_many_days(hear, dashboard):
    for turn, days in zip(hear("hello", "hey"), (6, 7), strict=True):
        Turn.objects.filter(pk=turn.pk).update(counted_on=turn.counted_on - timedelta(days=days))

    assert [dashboard(days=days)["figures"].messages for days in ("7", "30", "x")] == [1, 2, 2]


def test_a_day_is_the_domains_own(hear, monkeypatch):
    Domain.objects.update(time_zone="Asia/Kolkata")
    evening = datetime(2027, 3, 10, 20, tzinfo=UTC)
    monkeypatch.setattr(Turn._meta.get_field("at"), "get_default", lambda: evening)

    assert hear("hello")[0].counted_on == date(2027, 3, 11)
