import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import Bot, EngineError


@pytest.fixture(scope="module")
def bot(demo_bundle):
    return Bot.load(demo_bundle)


def test_parsing_many_is_parsing_each(bot):
    texts = ["fly from Goa to Pune on 2027-05-03", "", "hello"]

    assert [parse.slots for parse in bot.parse_many(texts)] == [bot.parse(text).slots for text in texts]
    assert bot.parse(texts[0]).slots[-1].resolved == "2027-05-03"


@pytest.mark.parametrize(("value", "said"), [(0, "0"), (False, "false"), (2.5, "2.5"), ("{date}", "{date}")])
def test_a_value_is_said_as_given(bot, value, said):
    assert f"order {said}" in bot.generate("track_order", {"order_id": value}).text


def test_values_that_no_wording_fits_are_listed(bot):
    assert bot.generate("book_flight", {"origin": "Goa", "date": None}).text == "Got it. (origin: Goa)"


def test_a_temperature_varies_the_wording(bot):
    assert (
        len(
            {bot.generate("track_order", {"order_id": "A1"}, temperature=1.0, seed=n).text for n in range(40)}
        )
        > 1
    )


def test_an_unknown_intent_is_named_with_the_nearest(bot):
    with pytest.raises(EngineError, match=r"no intent named 'book_flite'\. Did you mean 'book_flight'\?"):
        bot.generate("book_flite", {})


def test_a_message_past_the_limit_is_refused(bot):
    with pytest.raises(EngineError, match="2,001 characters; the limit is 2,000"):
        bot.respond(None, "x" * 2001)


def test_the_nearest_utterances_come_with_their_intent(bot):
    assert bot.nearest("Where is my refund?")[0] == ("where is my refund", "refund_status", 1.0)


def test_an_utterance_that_only_shares_letters_is_not_near(bot):
    assert bot.nearest("lantern meadow trombone") == []


def test_threads_can_share_a_bot(bot):
    def converse(number):
        return bot.respond(bot.respond(None, "track my order").state, f"ORD{number}").slots["order_id"]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(converse, range(40))) == [f"ORD{number}" for number in range(40)]


def test_a_bundle_that_is_dropped_is_freed(demo_bundle):
    bot = Bot.load(demo_bundle)
    bot.respond(bot.respond(None, "book a flight").state, "Goa")
    bundle = weakref.ref(bot.bundle)

    del bot
    gc.collect()

    assert bundle() is None
