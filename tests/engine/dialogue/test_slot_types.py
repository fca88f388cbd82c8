from datetime import UTC, datetime

import pytest

from engine import Behaviour, Bot, EngineError


@pytest.mark.parametrize(
    ("typed", "amount"), [("$1,250.50", 1250.5), ("$1,00,000", 100000), ("$2.5 million", 2500000)]
)
def test_an_amount_is_read_whole_and_a_flat_number_adds_nothing(shop, typed, amount):
    slots = Bot(shop).parse(f"send {typed} to flat B2").slots

    assert [(slot.value, slot.resolved) for slot in slots if slot.name == "amount"] == [(typed, amount)]


@pytest.mark.parametrize(("said", "day"), [("tomorrow", "2027-03-11"), ("on next Sunday", "2027-03-14")])
def test_dates_follow_the_domains_time_zone(demo, monkeypatch, said, day):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2027, 3, 9, 20, tzinfo=UTC).astimezone(tz)

    monkeypatch.setattr("engine.bot.datetime", Clock)
    bot = Bot(demo, behaviour=Behaviour(time_zone="Asia/Kolkata"))

    turn = bot.respond(None, f"fly from Goa to Pune {said}")

    assert turn.slots == {"origin": "Goa", "destination": "Pune", "date": day}
    assert turn.parse.slots[-1].resolved == day


def test_an_unknown_time_zone_is_named(demo):
    with pytest.raises(EngineError, match="'Mars/Base' is no time zone"):
        Bot(demo, behaviour=Behaviour(time_zone="Mars/Base")).parse("fly from Goa to Pune tomorrow")


def test_the_reply_says_what_was_typed_and_the_slots_hold_what_it_means(shop_chat):
    turn = shop_chat.say("I want a big peperoni")

    assert turn.reply == "One big peperoni. Would you like a drink?"
    assert turn.slots == {"size": "large", "pizza": "pepperoni"}


@pytest.mark.parametrize(
    ("text", "pizza"),
    [
        ("I want a regular four cheese", "quattro formaggi"),
        ("one diavola please", "diavola"),
    ],
)
def test_a_lists_values_work_without_an_utterance_for_each(shop_chat, text, pizza):
    assert shop_chat.say(text).slots["pizza"] == pizza


def test_an_open_list_takes_a_new_value_and_a_closed_one_does_not(shop_chat):
    asked = shop_chat.say("I want a pizza", "calzone")
    assert (asked.slots, asked.buttons) == ({"pizza": "calzone"}, ("small", "medium", "large"))
    assert shop_chat.say("enormous").slots == {"pizza": "calzone"}
    assert shop_chat.say("larg").slots == {"pizza": "calzone", "size": "large"}


def test_a_synonym_belongs_to_its_own_slot_and_picks_the_reply(shop_chat):
    assert shop_chat.say("I need coffee").buttons == ("Tall", "Venti")
    turn = shop_chat.say("big")

    assert (turn.slots, turn.reply, turn.buttons) == (
        {"cup": "venti"},
        "That is a lot of coffee.",
        ("Thanks",),
    )


def test_a_pattern_decides_what_is_a_value(shop_chat):
    assert shop_chat.say("redeem a voucher", "V-12").kind == "ask"
    assert shop_chat.say("sorry, it is V-9876.").slots == {"code": "V-9876"}
