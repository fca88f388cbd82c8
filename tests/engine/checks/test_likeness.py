from dataclasses import replace

import pytest

from engine import checks, demo
from tests.engine.authoring import corpus, intent

NEW = ("near-duplicate", "similar-intents", "untagged-value")


def found(kind, *intents):
    return [finding for finding in checks.run(corpus(*intents)) if finding.check == kind]


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("cancel the order", "please cancel order", True),
        ("where is my pacrel", "where is my parcel", True),
        ("where is my order now", "where is my order", True),
        ("turn on the light", "turn off the light", False),
        ("block my card", "lock my card", False),
        ("I do not want it", "I do want it", False),
        ("where is my order refund", "where is my order", False),
        ("savings to checking", "checking to savings", False),
        ("Cancel it!", "cancel it", False),
    ],
)
def test_near_duplicates_differ_in_nothing_that_tells_their_intents_apart(one, other, alike):
    findings = found(
        "near-duplicate", intent("a", [one, "money back"]), intent("b", [other, "parcel is not here now"])
    )

    assert len(findings) == alike


def test_the_conversation_tells_near_duplicates_apart():
    assert found("near-duplicate", intent("a", ["yes please"], only_after=("b",)), intent("b", ["yes"])) == []


def test_two_halves_of_one_intent_are_too_similar_but_on_and_off_are_not():
    rooms = ["kitchen", "hall", "attic", "study", "garage", "porch"]

    def lights(name, state, some):
        return intent(name, [f"could you turn the lights {state} in the {room}" for room in some])

    others = ["cellar", "shed", "loft", "lounge", "den"]
    (finding,) = found("similar-intents", lights("a", "on", rooms), lights("b", "on", others))

    assert (finding.intent, finding.details) == ("b", (("other_intent", "a"),))
    assert found("similar-intents", lights("a", "on", rooms), lights("b", "off", rooms)) == []


def test_an_untagged_value_gets_the_slot_that_its_neighbour_suggests():
    says = ["from [Goa](origin)", "from [Goa](origin) now", "to [Goa](destination)", "🎉 off to GOA"]

    (finding,) = found("untagged-value", intent("fly", says))

    assert dict(finding.details) == {"slot": "destination", "start": "9", "end": "12"}


@pytest.mark.parametrize(
    "says",
    [
        ["to [York](city)", "see [New York](sight)", "Yorkshire"],
        ["[2](adults) adults", "at gate 2 today"],
        ["rate this [book](kind)", "book a table", "book a room"],
        ["to [Goa](city)", "not Goa but [Pune](city)"],
    ],
)
def test_a_word_that_is_no_value_here_needs_no_tag(says):
    assert found("untagged-value", intent("one", says)) == []


def test_the_demo_raises_no_alarm_until_a_tag_is_taken_away():
    whole = demo.corpus()
    flight = next(one for one in whole.intents if one.name == "book_flight")
    fullest = max(flight.utterances, key=lambda utterance: len(utterance.spans))
    spoiled = replace(flight, utterances=(*flight.utterances, replace(fullest, spans=())))

    assert [finding for finding in checks.run(whole) if finding.check in NEW] == []
    assert {finding.about for finding in found("untagged-value", spoiled)} == {fullest.text}
