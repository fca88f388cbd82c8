from dataclasses import replace

import pytest

from engine import Bot
from engine.corpus import Behaviour
from engine.results import Guess, Parse
from engine.triage import outcomes

BAGGAGE = "how many kilograms of baggage can I bring on an economy flight"


@pytest.fixture(scope="module")
def bot(demo_bundle):
    return Bot.load(demo_bundle)


def judged(bot, *texts):
    state, found = None, []
    for text in texts:
        turn = bot.respond(state, text)
        found.append(outcomes.of(turn, state, bot))
        state = turn.state
    return found


def test_an_answer_to_the_bots_question_is_no_request_of_its_own(bot):
    assert judged(bot, "book me a flight to Mumbai", "Delhi") == ["understood", "follow-up"]


def test_a_question_in_the_middle_of_a_task_is_a_request(bot):
    assert judged(bot, "book me a flight to Mumbai", BAGGAGE) == ["understood", "understood"]


def test_cancelling_is_not_a_miss(bot):
    assert judged(bot, "book me a flight to Mumbai", "never mind") == ["understood", "follow-up"]


def test_the_fallback_is_a_miss_but_a_remark_is_not(bot):
    assert judged(bot, "zxqv wkjh plmn") == ["declined"]
    assert judged(bot, "book a flight from Delhi to Mumbai", "ok") == ["understood", "follow-up"]


@pytest.mark.parametrize(
    ("confidence", "outcome"), [(0.6, "uncertain"), (0.69, "uncertain"), (0.71, "understood")]
)
def test_an_intent_that_only_just_passes_is_uncertain(bot, confidence, outcome):
    turn = bot.respond(None, "hello")
    turn = replace(turn, parse=Parse((Guess(turn.intent, confidence),), in_scope=True), threshold=0.6)

    assert outcomes.of(turn, None, bot) == outcome


def test_a_passage_that_only_just_passes_is_uncertain(bot):
    strict = Bot(bot.bundle, behaviour=Behaviour(answer_threshold=bot.ask(BAGGAGE).passage.score - 0.01))

    assert (judged(bot, BAGGAGE), judged(strict, BAGGAGE)) == (["understood"], ["uncertain"])
