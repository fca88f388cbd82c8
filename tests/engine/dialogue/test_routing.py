import pytest

from engine import Behaviour, Bot
from engine.corpus import Document
from engine.results import Guess, Parse, SlotValue
from engine.retrieval import Index

BAGGAGE = "how many kilograms of baggage can I bring on an economy flight"


def parse_as(chat, monkeypatch, text, intent, confidence, slot_by_word):
    values = tuple(
        SlotValue(slot, text.index(word), text.index(word) + len(word), word, word)
        for word, slot in slot_by_word.items()
    )
    monkeypatch.setattr(chat.bot, "parse", lambda *_, **__: Parse((Guess(intent, confidence),), True, values))


@pytest.mark.parametrize(
    "text",
    ["vrkx plomt zzuq", "how deep is the ocean", "", "   ", "?!", "👍", "ok", "no", "no thanks", "why?"],
)
def test_the_unknown_gets_the_fallback(chat, text):
    turn = chat.say(text)

    assert (turn.kind, turn.intent, turn.passages) == ("fallback", None, ())


def test_two_requests_are_answered_in_order(chat):
    turn = chat.say("track order ORD1234 and what are your opening hours")

    assert turn.intents == ("track_order", "business_hours")
    assert turn.reply.index("ORD1234") < turn.reply.index("08:00")


def test_a_comma_may_part_a_request_from_a_question(chat):
    assert chat.say("track ORD111, when do you close?").intents == ("track_order", "business_hours")


def test_a_name_given_before_a_request_is_remembered(chat):
    turn = chat.say("hello, I'm Sam. I want to track my order")

    assert (turn.intent, turn.remembered) == ("track_order", {"name": "Sam"})


@pytest.mark.parametrize(
    ("text", "answer"), [("my parcel arrived damaged", "Send a photo"), ("I was charged twice", "duplicate")]
)
def test_a_statement_that_a_heading_makes_gets_its_passage(chat, text, answer):
    assert answer in chat.say(text).reply


@pytest.mark.parametrize("text", ["what else", "where do I find it?", "the day after"])
def test_a_message_without_a_subject_gets_no_passage(chat, text):
    assert chat.say(text).kind != "document"


def test_a_request_and_a_question_are_answered_in_order(chat):
    turn = chat.say(f"track order ORD1234 and {BAGGAGE}?")

    assert turn.reply.index("ORD1234") < turn.reply.index("20 kilograms")


def test_a_reply_does_not_wait_for_the_questions_of_the_request_before_it(chat):
    turn = chat.say("book a flight and tell me your opening hours")

    assert (turn.kind, turn.intents) == ("ask", ("business_hours", "book_flight"))
    assert turn.reply.endswith("Which city are you flying from?")


def test_a_second_question_is_no_background_to_the_first(chat):
    turn = chat.say("where's my refund? where's my order?")

    assert [task["intent"] for task in turn.state["tasks"]] == ["refund_status", "track_order"]


@pytest.mark.parametrize("join", ["and", "&"])
def test_each_of_several_codes_is_a_request(chat, join):
    reply = chat.say(f"track orders ORD111 {join} ORD222").reply

    assert reply.index("ORD111") < reply.index("ORD222")


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("from Trinidad and Tobago to Pune", "book_flight"),
        ("I forgot my password and I can't log in", "reset_password"),
        ("my card was declined and I need help", "payment_failed"),
    ],
)
def test_one_request_with_an_and_stays_one(chat, text, intent):
    assert chat.say(text).intents == (intent,)


@pytest.mark.parametrize("name", ["Trinidad and Tobago", "Saint Kitts and Nevis", "turks and caicos"])
def test_a_name_with_an_and_stays_whole(chat, name):
    assert chat.say(f"from {name} to Pune").slots == {"origin": name, "destination": "Pune"}


@pytest.mark.parametrize(
    "tagged",
    [
        {"Trinidad": "origin"},
        {"Trinidad": "origin", "Tobago": "origin"},
        {"Trinidad": "origin", "Tobago": "destination"},
    ],
)
def test_a_name_stays_whole_however_the_network_parts_it(chat, monkeypatch, tagged):
    text = "from Trinidad and Tobago to Pune"
    parse_as(chat, monkeypatch, text, "book_flight", 1.0, tagged | {"Pune": "destination"})

    assert chat.say(text).slots == {"origin": "Trinidad and Tobago", "destination": "Pune"}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("we live in Lyon, the wedding is in Cork", {}),
        ("last year I flew to Lyon, now I need a flight to Cork", {}),
        ("we live in Lyon, I need a flight to Cork", {"destination": "Cork"}),
    ],
)
def test_of_two_places_tagged_as_one_slot_neither_is_guessed(chat, monkeypatch, text, values):
    parse_as(chat, monkeypatch, text, "book_flight", 1.0, {"Lyon": "destination", "Cork": "destination"})

    assert chat.say(text).slots == values


@pytest.mark.parametrize(
    ("text", "confidence", "intent"),
    [
        ("track my flight", 0.8, None),
        ("track my parcel", 0.8, "track_order"),
        ("track my consignment", 0.95, "track_order"),
    ],
)
def test_the_verb_of_a_request_alone_starts_no_questions(chat, monkeypatch, text, confidence, intent):
    parse_as(chat, monkeypatch, text, "track_order", confidence, {})

    assert chat.say(text).intent == intent


@pytest.mark.parametrize(
    ("text", "tagged", "name"),
    [
        ("fly to St. Ives", "St", "St. Ives"),
        ("fly to Goa. Thanks", "Goa", "Goa"),
        ("fly to Ft. Worth", "Worth", "Ft. Worth"),
    ],
)
def test_the_stop_of_an_abbreviation_ends_no_name(chat, monkeypatch, text, tagged, name):
    parse_as(chat, monkeypatch, text, "book_flight", 1.0, {tagged: "destination"})

    assert chat.say(text).slots == {"destination": name}


@pytest.mark.parametrize(
    ("text", "intent"), [("do you sell helmets", None), ("do you open at weekends", "business_hours")]
)
def test_a_question_with_only_the_form_of_an_intent_gets_no_reply(chat, monkeypatch, text, intent):
    parse_as(chat, monkeypatch, text, "business_hours", 0.8, {})

    assert chat.say(text).intent == intent


def test_a_pretrained_parser_is_trusted_with_words_that_no_utterance_has(chat, monkeypatch):
    parse_as(chat, monkeypatch, "track my consignment", "track_order", 0.8, {})
    monkeypatch.setattr(chat.bot.knowledge, "knows_synonyms", True)

    assert chat.say("track my consignment").intent == "track_order"


@pytest.mark.parametrize("text", ["hiya", "Good evening!"])
def test_a_greeting_goes_to_the_intent_that_was_taught_another(shop_chat, text):
    assert shop_chat.say(text).intent == "introduce"


def test_a_name_with_an_and_stays_whole_before_a_second_request(chat):
    turn = chat.say("fly from Pune to Wallis and Futuna and check my balance")

    assert turn.intents == ("book_flight", "check_balance")
    assert turn.slots == {"origin": "Pune", "destination": "Wallis and Futuna"}


def test_a_thank_you_does_not_hide_the_request_after_it(chat):
    assert chat.say("thanks! one more thing, where's my order").intent == "track_order"


def test_a_value_and_a_second_request_are_dealt_with_in_order(chat):
    turn = chat.say("track my order", "it's ORD1234. also when are you open")

    assert turn.intents == ("track_order", "business_hours")


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("don't cancel my subscription", None),
        ("please don't cancel my flight", None),
        ("I don't want a refund, just tell me where my order is", "track_order"),
        ("I don't want my subscription anymore", "cancel_subscription"),
        ("I never got my refund", "refund_status"),
    ],
)
def test_what_a_message_declines_is_not_done(chat, text, intent):
    turn = chat.say(text)

    assert (turn.intent, turn.kind == "fallback") == (intent, intent is None)


@pytest.mark.parametrize(
    ("texts", "answer"),
    [
        (["how long does a refund take", "and for a bank account?"], "Up to 10 working days"),
        (["how long does a refund take", "and for a bank account?", "what about wallet"], "Within 1 hour"),
        (["when are you open", "and on sunday?"], "closed on Sunday"),
        (["how long does a refund take", "and where is my order?"], "order number"),
    ],
)
def test_a_short_question_leans_on_the_one_before_it(chat, texts, answer):
    assert answer in chat.say(*texts).reply


def test_a_bare_value_picks_the_intent_that_the_last_reply_opened(shop_chat):
    assert shop_chat.say("lemonade").kind == "fallback"
    assert shop_chat.say("I want a large margherita", "lemonade").slots == {"drink": "lemonade"}


def test_the_same_yes_means_what_came_before_it(shop_chat):
    assert shop_chat.say("yes").kind == "fallback"
    assert shop_chat.say("I want a large margherita", "yes").intent == "add_drink"
    assert shop_chat.say("any news", "yes").intent == "subscribe"


@pytest.mark.parametrize(
    ("answer", "intent"), [("Close your card", "close_card"), ("account", "close_account"), ("no", None)]
)
def test_two_close_intents_get_a_question(shop_chat, answer, intent):
    asked = shop_chat.say("I want to close it")

    assert (asked.kind, sorted(asked.buttons)) == ("confirm", ["Close your account", "Close your card"])
    assert shop_chat.say(answer).intent == intent


def test_one_of_two_intents_can_be_picked_by_its_place(shop_chat):
    second = shop_chat.say("I want to close it").buttons[1]

    assert shop_chat.say("the second one").reply == f"Here is how to {second.lower()}."


def test_exact_wordings_are_taken_in_turn(shop_chat):
    assert [shop_chat.say("tell me a joke").reply for _ in range(3)] == ["Joke A.", "Joke B.", "Joke A."]


def test_a_generated_reply_varies_when_asked_again(chat):
    assert chat.say("track order ORD1234").reply != chat.say("track order ORD1234").reply


def test_a_question_that_no_intent_covers_gets_its_sentence(chat):
    turn = chat.say(BAGGAGE)

    assert (turn.kind, turn.intent, turn.passages[0].source) == ("document", None, "flights")
    assert "20 kilograms" in turn.reply
    assert not any(word in turn.reply.lower() for word in ("fee", "cancel"))


@pytest.mark.parametrize(
    "text", ["what meals are served on the flight?", "are there pilots and engines on the flight?"]
)
def test_a_question_that_shares_a_word_with_an_intent_starts_no_slot_questions(chat_with, demo, text):
    trusting = chat_with(demo, behaviour=Behaviour(intent_threshold=0.001))

    assert trusting.say(text).kind in ("document", "fallback")


def test_an_intent_shows_passages_from_its_own_collection(chat_with, demo):
    text = "where is my refund for order ORD1234"
    index = Index.build(
        [Document("a", "A", f"{text}.", "shipping"), Document("b", "B", "A refund is quick.", "refunds")]
    )

    turn = chat_with(demo, index=index).say(text)

    assert (turn.intent, [passage.source for passage in turn.passages]) == ("refund_status", ["b"])


def test_the_thresholds_and_the_switch_need_no_training(chat_with, demo):
    def kind(text, **behaviour):
        return chat_with(demo, behaviour=Behaviour(**behaviour)).say(text).kind

    assert kind(BAGGAGE, answer_from_documents=False) == "fallback"
    assert kind(BAGGAGE, answer_threshold=1.01) == "fallback"
    assert kind("i wanna get a plane", intent_threshold=1.01, answer_from_documents=False) == "fallback"


def test_an_open_chat_follows_its_documents(demo):
    state, replies = None, []
    for texts in (["Refunds take 14 days."], ["Refunds take 5 days."], []):
        index = Index.build(Document("refunds", "Refunds", text) for text in texts)
        turn = Bot(demo, index=index).respond(state, "how long do refunds take")
        state = turn.state
        replies.append(
            (turn.reply if turn.passages else turn.kind, [passage.source for passage in turn.passages])
        )

    assert replies == [
        ("Refunds take 14 days.", ["refunds"]),
        ("Refunds take 5 days.", ["refunds"]),
        ("fallback", []),
    ]


def test_a_bot_of_documents_alone_returns_a_greeting_and_thanks():
    bot = Bot(None, index=Index.build([Document("a", "A", "Refunds take 5 days.")]))

    assert [bot.respond(None, text).reply for text in ("Hello!", "ok, thanks")] == [
        "Hello! What can I help you with?",
        "Glad to help. Come back any time.",
    ]


def test_a_bot_without_a_model_answers_from_documents():
    bot = Bot(None, index=Index.build([Document("a", "Envíos", "El envío tarda tres días.")], language="es"))

    assert bot.respond(None, "¿cuánto tarda el envío?").reply == "El envío tarda tres días."
    assert bot.respond(None, "vrkx").kind == "fallback"
