import pytest

from engine.testing.judging import Expected, Outcome, expected_of, holds
from engine.text import markup

BOOKED = Outcome(
    "reply",
    "book",
    slots=(("city", "New  Delhi"), ("seats", "2")),
    sources=("7",),
    reply="That is 120 euros.",
)


@pytest.mark.parametrize(
    ("expected", "faults"),
    [
        (Expected(), ()),
        (Expected("book", "reply", (("city", "new delhi"),), source="7", words=("120 Euros",)), ()),
        (Expected("cancel", "ask"), ("intent", "kind")),
        (Expected(slots=(("city", "Goa"),)), ("slots",)),
        (Expected(slots=(("seats", "2"),), no_other_slots=True), ("slots",)),
        (Expected(slots=(("seats", "2"), ("seats", "2"))), ("slots",)),
        (Expected(source="8"), ("source",)),
        (Expected(words=("euros", "20")), ("words",)),
    ],
)
def test_only_what_is_expected_is_checked(expected, faults):
    assert BOOKED.judged(expected).faults == faults


@pytest.mark.parametrize(
    ("reply", "words", "held"),
    [
        ("Refunds take 5 days.", "take 5 DAYS", True),
        ("Refunds take 15 days.", "5 days", False),
        ("退款需要五天。", "五天", True),
        ("It costs 5 €.", "5 $", False),
    ],
)
def test_words_are_found_whole_in_any_case_and_script(reply, words, held):
    assert holds(reply, words) is held


def test_an_utterance_expects_exactly_its_tags_or_else_to_be_declined():
    utterance = markup.read("to [Goa](city)")

    assert expected_of("book", utterance) == Expected("book", slots=(("city", "Goa"),), no_other_slots=True)
    assert expected_of(None, utterance) == Expected(kind="fallback")
