import pytest

from engine import Behaviour

ROUTE = {"origin": "Pune", "destination": "Goa"}


def test_it_asks_for_each_missing_slot_then_replies(chat):
    first, second, last = chat.say("I want to book a flight"), chat.say("Delhi"), chat.say("to Mumbai")

    assert (first.kind, first.reply) == ("ask", "Which city are you flying from?")
    assert (second.kind, second.slots) == ("ask", {"origin": "Delhi"})
    assert (last.kind, last.slots) == ("reply", {"origin": "Delhi", "destination": "Mumbai"})
    assert "Delhi to Mumbai" in last.reply


@pytest.mark.parametrize(
    "texts",
    [
        ["book a flight", "Pune", "Goa"],
        ["book a flight to Goa", "Pune"],
        ["book a flight", "to Goa", "Pune"],
        ["book a flight", "Pune to Goa"],
        ["book a flight", "it's Pune, I think", "Goa please"],
        ["book a flight", "Delhi", "no, Pune", "Goa"],
        ["book a flight", "Delhi", "sorry, I meant Pune", "Goa"],
        ["book a flight", "Delhi", "from Pune", "Goa"],
        ["book a flight", "not Delhi", "Pune", "Goa"],
        ["book a flight", "Pune", "actually Goa"],
        ["book a flight", "Leaving Pune", "Goa"],
        ["book a flight", "Goa", "wait, I meant to Goa", "Pune"],
        ["book a flight", "Delhi", "that's wrong", "Pune", "Goa"],
        ["fly from Pune to Agra", "and to Goa?"],
        ["fly from Delhi to Goa", "change Delhi to Pune"],
        ["fly from Delhi to Goa", "Pune, not Delhi"],
        ["fly from Pune to Agra", "Goa instead of Agra"],
        ["fly from Delhi to Goa", "change the origin to Pune"],
        ["fly from Pune to Agra", "thanks", "actually to Goa"],
    ],
)
def test_each_value_lands_in_its_own_slot(chat, texts):
    turn = chat.say(*texts)

    assert (turn.kind, turn.slots) == ("reply", ROUTE)


@pytest.mark.parametrize(
    "city",
    [
        "Rio Branco",
        "New Plymouth",
        "Isle of Man",
        "ranchi",
        "São Luís",
        "Will",
        "new york city",
        "Wallis and Futuna",
    ],
)
def test_a_new_value_is_taken_whole(chat, city):
    assert chat.say("book a flight", city).slots == {"origin": city}


@pytest.mark.parametrize(
    "text", ["hmm", "I don't know", "what?", "let me check", "why do you need that?", "12345", "yes"]
)
def test_a_remark_is_no_city(chat, text):
    turn = chat.say("book a flight", text)

    assert (turn.kind, turn.slots) == ("ask", {})


@pytest.mark.parametrize(
    "text",
    [
        "you are hopeless",
        "this is absurd",
        "can you hurry?",
        "ugh",
        "notes.txt",
        "I already told you",
        "what's the weather in Rome",
    ],
)
def test_talk_about_the_bot_is_no_city(chat, text):
    assert chat.say("book a flight", text).state["tasks"][-1]["values"] == []


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("need to book a flight to see my family", {}),
        ("book a flight to BA123", {}),
        ("Book a flight from Pune to ranchi", {"origin": "Pune", "destination": "ranchi"}),
        (
            "fly from Stoke-on-Trent to Winston-Salem",
            {"origin": "Stoke-on-Trent", "destination": "Winston-Salem"},
        ),
        ("I'm angry", {}),
        ("my name is not Sam", {}),
        ('create "my report.txt"', {"filename": "my report.txt"}),
    ],
)
def test_a_name_in_a_request_is_whole_and_ordinary_words_are_none(chat, text, values):
    assert chat.say(text).slots == values


def test_a_code_may_have_a_space_and_a_short_number_is_none(chat):
    assert chat.say("I ordered 2 suitcases on 12 March, where is my order").slots == {}
    turn = chat.say("ORD 5150")

    assert turn.slots == {"order_id": "ORD5150"}
    assert "ORD 5150" in turn.reply


def test_each_code_in_an_answer_is_a_request(chat):
    reply = chat.say("where is my refund", "ORD111 and ORD222").reply

    assert reply.index("ORD111") < reply.index("ORD222")


def test_a_request_is_no_topic(chat):
    turn = chat.say("I want to complain", "I want to speak to a manager")

    assert (turn.intent, turn.state["tasks"][0]["values"]) == ("contact_support", [])


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("actually make it tomorrow", "2027-03-11"),
        ("what about next Sunday?", "2027-03-14"),
        ("for Friday", "2027-03-12"),
        ("not Friday, Saturday", "2027-03-13"),
    ],
)
def test_a_finished_task_can_be_corrected(chat, text, day):
    turn = chat.say("fly from Pune to Goa on 3 May", text)

    assert (turn.intent, turn.slots) == ("book_flight", ROUTE | {"date": day})


@pytest.mark.parametrize("text", ["actually I'm hungry", "sorry, who is your CEO", "Agra", "no thanks"])
def test_other_talk_corrects_nothing(chat, text):
    assert "origin" not in chat.say("fly from Pune to Goa", text).slots


def test_a_finished_task_fills_no_other(chat):
    chat.say("fly from Pune to Goa tomorrow")
    assert chat.say("book a flight").slots == {}
    chat.say("cancel", "track order ORD1234")
    assert (turn := chat.say("where is my refund")).kind == "ask"
    assert (turn.slots, turn.buttons) == ({}, ("ORD1234",))


@pytest.mark.parametrize(
    "text",
    [
        "France",
        "I ordered it 2 days ago",
        "no idea",
        "I lost the email",
        "where do I find it?",
        "$45.99",
        "what's an order number?",
    ],
)
def test_a_value_unlike_the_examples_is_asked_for_again(chat, text):
    turn = chat.say("track my order", text)

    assert (turn.kind, turn.slots) == ("ask", {})
    assert chat.say("oh, it's ORD555 I think").slots == {"order_id": "ORD555"}


def test_the_second_prompt_gives_an_example_and_the_third_miss_stops(shop_chat):
    assert shop_chat.say("book a table").reply == "Could you tell me the seats?"
    assert (
        shop_chat.say("hmm").reply
        == "Sorry, I didn't catch that. Could you tell me the seats? For example: 2."
    )
    assert shop_chat.say("dunno").reply.endswith("You can also say “cancel”.")
    last = shop_chat.say("what?")

    assert (last.kind, last.slots, last.state["tasks"]) == ("cancelled", {}, [])


@pytest.mark.parametrize(
    "text",
    [
        "never mind",
        "cancel",
        "stop",
        "No, forget it thanks",
        "I changed my mind",
        "cancle",
        "not now",
        "i dont want to fly",
    ],
)
def test_a_task_can_be_cancelled(chat, text):
    stopped = chat.say("book a flight", "Goa", text)
    again = chat.say("book a flight")

    assert (stopped.kind, stopped.slots) == ("cancelled", {})
    assert (again.reply, again.slots) == ("Which city are you flying from?", {})


@pytest.mark.parametrize(
    "text",
    [
        "never mind, what are your opening hours",
        "actually, tell me your opening hours instead",
        "no, tell me your opening hours",
    ],
)
def test_a_task_can_give_way_to_another(chat, text):
    turn = chat.say("book a flight", text)

    assert (turn.intents, turn.state["tasks"]) == (("business_hours",), [])


@pytest.mark.parametrize(
    "text", ["actually, what are your opening hours?", "actually what are your opening hours"]
)
def test_a_question_after_actually_only_interrupts(chat, text):
    turn = chat.say("book a flight", "Pune", text, "Goa")

    assert turn.slots == {"origin": "Pune", "destination": "Goa"}


def test_a_goodbye_ends_the_questions(chat):
    turn = chat.say("book a flight", "ok bye")

    assert (turn.intent, turn.state["tasks"]) == ("farewell", [])


def test_a_word_of_the_request_does_not_cancel_it(chat):
    assert chat.say("cancel my flight", "cancel my flight").kind == "ask"
    assert chat.say("cancel booking BK77").slots == {"booking_id": "BK77"}


def test_a_question_in_between_is_answered_and_the_task_goes_on(chat):
    turn = chat.say("book a flight", "how many kilograms of baggage can I bring in economy?")

    assert "20 kilograms" in turn.reply
    assert turn.reply.endswith("Which city are you flying from?")
    assert chat.say("Pune", "what are your opening hours").intent == "business_hours"
    assert chat.say("Goa").slots == ROUTE


def test_a_task_within_a_task_returns_to_the_first(chat):
    turn = chat.say("book a flight to Goa", "track my order", "ORD777")

    assert (turn.intent, turn.slots) == ("track_order", {"order_id": "ORD777"})
    assert chat.say("Pune").slots == ROUTE


def test_a_task_that_is_ignored_for_long_is_dropped(chat):
    assert chat.say("book a flight", *["what are your opening hours"] * 6).state["tasks"] == []


@pytest.mark.parametrize(
    ("request_", "text", "value"),
    [
        ("I want to complain", "my refund never came", "my refund never came"),
        ("I want to complain", "it's about the food.", "the food"),
        ("change my address", "it's 12 Baker Street, London", "12 Baker Street, London"),
        ("change my address", "Flat 4, Rose Court, Leeds LS1", "Flat 4, Rose Court, Leeds LS1"),
        ("change my address", "4 Privet Drive, thank you", "4 Privet Drive"),
        ("reset my password", "it is jo.doe+x@Example.org.", "jo.doe+x@example.org"),
    ],
)
def test_a_phrase_is_an_answer_whatever_it_mentions(chat, request_, text, value):
    assert list(chat.say(request_, text).slots.values()) == [value]


def test_a_corrected_phrase_loses_its_apology(chat):
    turn = chat.say("change my address", "Flat 2, 10 Mill Lane", "sorry, Flat 3, 10 Mill Lane")

    assert turn.slots == {"address": "Flat 3, 10 Mill Lane"}


def test_a_prompt_that_has_an_example_gets_no_second_one(chat):
    assert chat.say("track my order", "hmm").reply.endswith("looks like ORD1234.")


def test_several_typed_values_come_in_one_answer(shop_chat):
    turn = shop_chat.say("book a table", "five of us on 12 March at half past seven in the evening")

    assert turn.slots == {"seats": 5, "day": "2027-03-12", "time": "19:30"}
    assert turn.reply == "A table for five, 12 March at half past seven in the evening."


def test_a_number_answers_the_question_that_was_asked(shop_chat):
    assert shop_chat.say("book a table", "4", "15").slots == {"seats": 4, "day": "2027-03-15"}


def test_an_impossible_optional_value_is_asked_for_once(chat):
    assert chat.say("fly from Pune to Goa on 31 February").reply == "Could you tell me the date?"
    assert chat.say("dunno").slots == ROUTE


def test_a_remembered_slot_lasts_for_the_conversation(shop_chat):
    turn = shop_chat.say("my name is Omar", "tell me a joke", "I want a large margherita")

    assert turn.reply == "One large margherita for Omar. Would you like a drink?"
    assert turn.remembered == {"name": "Omar"}


def test_the_author_can_reword_the_built_in_phrases(chat_with, shop):
    reworded = {
        "ask": "Your {slot}, please?",
        "cancel_words": "basta",
        "cancelled": "Stopped.",
        "fallback": "{oops}",
    }
    chat = chat_with(shop, behaviour=Behaviour(phrases=tuple(reworded.items())))

    assert chat.say("book a table").reply == "Your seats, please?"
    assert chat.say("Basta!").reply == "Stopped."
    assert chat.say("vrkx plomt").reply.startswith("Sorry, I didn't understand")
