import json
import re
from itertools import groupby

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine import EngineError

SAID = """
book a flight|fly from Goa to Pune|to Agra|Delhi|tomorrow|31 February
actually make it Friday|no, Pune|not Delhi|yes|no|ok
never mind|cancel|hmm|bye|hello|I'm Sam
thanks|track my order|ORD1234|where is my refund|I want to complain|change my address
create a.txt|delete a.txt|read a.txt|list my files|delete a file
../x|how much baggage can I bring?|reset my password|a@b.co
I want a pizza|big|four cheese|book a table|4|7pm
send money|$2.5 million|I want to close it|2|redeem V-1234|talk to a person
"""
FRAGMENTS = st.sampled_from(re.split(r"[|\n]", SAID)) | st.text(
    st.characters(exclude_characters="{}"), max_size=12
)
MESSAGES = st.builds(
    str.join, st.sampled_from([" and ", " ", ", ", ". "]), st.lists(FRAGMENTS, min_size=1, max_size=3)
)


@settings(
    derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck), database=None
)
@given(texts=st.lists(FRAGMENTS | MESSAGES, min_size=3, max_size=12), in_shop=st.booleans())
def test_random_conversations_never_raise_leak_a_placeholder_or_loop(chat_with, demo, shop, texts, in_shop):
    chat = chat_with(shop if in_shop else demo)
    for text in texts:
        turn = chat.say(text)
        chat.state = json.loads(json.dumps(turn.state, sort_keys=True))

        assert turn.reply.strip()
        assert turn.kind == "document" or not re.search(r"[{}]|\bNone\b", turn.reply)

    # Someone who only says "hmm" is let go: no question comes more than three times running.
    questions = [chat.say("hmm").state["tasks"][:1] for _ in range(3 * 5 + 1)]
    asked = [(task["intent"], task["asking"], task["values"]) for tasks in questions for task in tasks]
    assert questions[-1] == []
    assert all(len(list(run)) <= 3 for _, run in groupby(asked))


def test_the_state_stays_small(chat):
    turn = chat.say(*["blah " * 400] * 20, *["hello"] * 100, *["blah " * 400] * 20)

    assert len(json.dumps(turn.state)) < 14_000


def test_a_turn_leaves_the_state_that_it_was_given_alone(chat):
    state = chat.say("book a flight").state
    before = json.dumps(state)

    assert chat.bot.respond(state, "Goa").slots == chat.bot.respond(state, "Goa").slots == {"origin": "Goa"}
    assert json.dumps(state) == before


def test_a_conversation_survives_a_model_without_its_intent(chat, shop_chat):
    shop_chat.state = chat.say("track order ORD1234", "book a flight from Goa").state

    turn = shop_chat.say("tell me a joke")

    assert (turn.reply, turn.previous_intent) == ("Joke A.", None)


def test_a_conversation_survives_a_model_without_its_slot(chat):
    chat.state = json.loads(json.dumps(chat.say("book a flight to Goa").state).replace("origin", "start"))

    assert chat.say("hmm").reply == "Which city are you flying from?"
    assert chat.say("Pune").slots == {"origin": "Pune", "destination": "Goa"}


@pytest.mark.parametrize("damage", [{"version": 99}, {"id": "../elsewhere"}, {"tasks": [1]}])
def test_a_damaged_state_is_refused(chat, damage):
    with pytest.raises(EngineError, match="Start a new conversation"):
        chat.bot.respond(chat.say("hello").state | damage, "hello")
