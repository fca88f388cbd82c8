import pytest

from engine import demo
from engine.bundle import Bundle
from engine.corpus import Reply
from engine.inference.context import Context
from engine.inference.replies import passes
from engine.inference.runtime import Graph
from tests.engine.authoring import corpus, intent, trained

WHOLE = [
    "Sure — I can help! It costs €12.50 (VAT included). 😊",
    "ज़रूर!\n\nमैं  मदद कर सकता हूँ।",
    "好的，我可以帮您。价格是12元。",
    " ".join(f"word{number}" for number in range(200)),
]
BOT = corpus(
    *(intent(f"whole{number}", replies=[text]) for number, text in enumerate(WHOLE)),
    intent("seats", replies=["Your {seats} seats are held for 24 hours."]),
    intent("odd", replies=["Noted {orderId}, {pick-up} and {größe} {{sic}}."]),
    intent("bags", replies=["Economy allows 20 kg.", "Business allows 30 kg."]),
    intent(
        "fares",
        replies=[
            "Economy to {city} allows 20 kg.",
            "Business to {city} allows 30 kg.",
            "Saver to {city} is not refundable.",
            "Flex to {city} is refundable.",
        ],
    ),
    intent("hello", replies=["Hello, {name}!", "Hello there!"]),
    intent(
        "bye",
        replies=[
            Reply("Safe travels.", previous_intent="seats"),
            Reply("Pack lightly.", previous_intent="bags"),
        ],
    ),
    intent("trip", replies=["Leaving from {origin}.", "Arriving in {destination}."]),
    intent(
        "booked", replies=["Booked {origin} to {destination} for {date}."], required=["origin", "destination"]
    ),
    intent(
        "kids",
        replies=[
            Reply("{name} welcomes children.", conditions=(("kids", "yes"),)),
            Reply("{name} is for adults only.", conditions=(("kids", "no"),)),
            "{name} is a fine place.",
        ],
    ),
    intent(
        "echo",
        replies=["Your parcel for {name} is with the courier.", "Your letter for {name} is in the post."],
    ),
    intent("exact", replies=["First, {name}.", "Second, {name}."], exact=True),
    intent("run", replies=["Done with {file}.", Reply("Failed on {file}.", outcome="failure")]),
    intent("none", replies=["No flights from {origin}", "No flights to {destination}"]),
    intent("twice", replies=["{name}? Yes, {name}."]),
)


@pytest.fixture(scope="module")
def say(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("replies"), BOT, only="generator").replies.say


def sampled(say, name, values, temperature=3.0):
    return {say(name, values, temperature=temperature, turn=1, seed=seed).text for seed in range(40)}


@pytest.mark.parametrize("number", range(len(WHOLE)))
def test_an_only_reply_keeps_every_character(say, number):
    assert say(f"whole{number}", {}).text == WHOLE[number]


def test_a_value_leaves_the_literal_numbers_alone(say):
    wording = say("seats", {"seats": "5"})

    assert (wording.text, wording.origin) == ("Your 5 seats are held for 24 hours.", "generated")


def test_values_are_said_as_given_and_never_expanded(say):
    values = {"orderId": "{größe}", "pick-up": "C:\\new", "größe": "O'Hare"}

    assert say("odd", values).text == "Noted {größe}, C:\\new and O'Hare {sic}."


def test_an_intent_without_slots_says_one_wording_whole(say):
    assert sampled(say, "bags", {}) == {"Economy allows 20 kg.", "Business allows 30 kg."}


def test_a_number_or_a_negation_stays_in_its_own_sentence(say):
    assert sampled(say, "fares", {"city": "Goa"}) == {
        "Economy to Goa allows 20 kg.",
        "Business to Goa allows 30 kg.",
        "Saver to Goa is not refundable.",
        "Flex to Goa is refundable.",
    }


def test_the_network_is_asked_only_until_its_last_choice(say, monkeypatch):
    steps, step = [], Graph.__call__
    monkeypatch.setattr(Graph, "__call__", lambda *inputs: steps.append(inputs) or step(*inputs))

    assert say("bags", {}).text in ("Economy allows 20 kg.", "Business allows 30 kg.")
    assert len(steps) == 1


def test_a_change_of_topic_brings_in_no_other_intents_words(say):
    context = Context("bags", ("Economy allows 20 kg.", "Your letter is in the post."))

    assert say("hello", {"name": "Ada"}, context=context).text == "Hello, Ada!"


def test_the_reply_follows_the_previous_intent(say):
    assert say("bye", {}, context=Context("seats")).text == "Safe travels."
    assert say("bye", {}, context=Context("bags")).text == "Pack lightly."


def test_the_context_vector_picks_the_wording_that_echoes_the_conversation(say):
    def after(text):
        return say("echo", {"name": "Ada"}, context=Context(texts=(text,))).text

    assert after("did the courier take my parcel") == "Your parcel for Ada is with the courier."
    assert after("did you post my letter") == "Your letter for Ada is in the post."


@pytest.mark.parametrize("values", [{}, {"name": " "}])
def test_an_empty_optional_slot_gets_a_wording_without_it(say, values):
    assert say("hello", values).text == "Hello there!"


def test_slots_that_no_wording_covers_together_are_each_said_once(say):
    wording = say("trip", {"origin": "Goa", "destination": "Pune"})

    assert wording.origin == "generated"
    assert wording.text in ("Leaving from Goa. Arriving in Pune.", "Arriving in Pune. Leaving from Goa.")


def test_wordings_without_a_full_stop_can_be_strung_together_too(say):
    sentences = say("none", {"origin": "Goa", "destination": "Pune"}).text.removesuffix(".").split(". ")

    assert sorted(sentences) == ["No flights from Goa", "No flights to Pune"]


def test_an_empty_slot_leaves_no_dangling_word(say):
    assert say("booked", {"origin": "Delhi", "destination": "Agra"}).text == "Booked Delhi to Agra."


def test_no_wording_is_offered_when_none_can_be_filled(say):
    assert say("booked", {"date": "Friday"}) is None


@pytest.mark.parametrize(
    ("kids", "expected"),
    [("yes", "Rio welcomes children."), ("NO", "Rio is for adults only."), ("maybe", "Rio is a fine place.")],
)
def test_a_condition_picks_the_wording(say, kids, expected):
    assert sampled(say, "kids", {"name": "Rio", "kids": kids}) == {expected}


def test_exact_wordings_go_in_turn(say):
    said = [say("exact", {"name": "Ada"}, turn=turn) for turn in range(3)]

    assert [(wording.text, wording.origin) for wording in said] == [
        ("First, Ada.", "authored"),
        ("Second, Ada.", "authored"),
        ("First, Ada.", "authored"),
    ]


def test_a_repeated_request_gets_another_wording(say):
    first = say("bags", {}).text

    assert say("bags", {}, context=Context("bags", (first,)), temperature=0.7, turn=1).text != first


def test_a_failure_never_gets_a_success_wording(say):
    assert say("run", {"file": "a"}, outcome="failure").text == "Failed on a."
    assert say("run", {"file": "a"}, outcome="success").text == "Done with a."
    assert say("seats", {"seats": "2"}, outcome="failure") is None


def test_a_wording_that_says_a_slot_twice_is_said_as_written(say):
    assert say("twice", {"name": "Ada"}).text == "Ada? Yes, Ada."


def test_greedy_decoding_reaches_the_end_too(say):
    assert say("trip", {"origin": "Goa", "destination": "Pune"}, beam=1).origin == "generated"


def test_the_check_refuses_missing_repeated_and_circling_text():
    slots = frozenset(["a"])

    assert passes((" Hi", " {a}"), slots)
    assert not passes((" Hi",), slots)
    assert not passes((" {a}", " {a}"), slots)
    assert not passes((" {a}", ".", *[" Go", " on", " now", "."] * 2), slots)


def test_the_demos_replies_with_slots_are_generated(demo_bundle):
    say = Bundle.load(demo_bundle).replies.say
    requests = [(i.name, dict(r.samples)) for i in demo.corpus().intents if not i.exact for r in i.replies]

    assert {say(name, values).origin for name, values in requests} == {"generated"}
