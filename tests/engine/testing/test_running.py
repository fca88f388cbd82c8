from datetime import date
from types import SimpleNamespace

import pytest

from engine.actions import Action
from engine.bundle import Bundle
from engine.testing import running
from engine.testing.judging import Expected
from engine.testing.names import Names
from engine.text import markup

FLIGHT = "book a flight from [Delhi](origin) to [Mumbai](destination)"


@pytest.fixture(scope="module")
def bundle(demo_bundle):
    return Bundle.load(demo_bundle)


def outcomes(tester, *texts, day=date(2027, 3, 9)):
    return list(
        tester.conversation(SimpleNamespace(text=text, day=day, expected=Expected()) for text in texts)
    )


def test_an_utterance_must_get_its_intent_and_exactly_its_tags(bundle):
    labelled = [
        ("book_flight", FLIGHT),
        ("book_flight", "book a flight from [Delhi](origin) to Mumbai"),
        ("farewell", "hello"),
        (None, "hello"),
        (None, "vrkx plomt zzuq"),
    ]

    found = running.Tester(bundle).utterances([(intent, markup.read(text)) for intent, text in labelled])

    assert [outcome.faults for outcome in found] == [(), ("slots",), ("intent",), ("kind",), ()]


def test_a_model_is_judged_under_todays_names(bundle):
    names = Names({"book_flight": "fly"}, {("fly", "origin"): "start"})

    (outcome,) = running.Tester(bundle, names=names).utterances(
        [("fly", markup.read(FLIGHT.replace("origin", "start")))]
    )

    assert (outcome.intent, outcome.faults) == ("fly", ())


def test_a_conversation_keeps_its_state_and_the_day_that_it_was_saved_on(bundle):
    asked, answered = outcomes(running.Tester(bundle), "book a flight from Delhi for tomorrow", "Mumbai")

    assert (asked.kind, answered.kind) == ("ask", "reply")
    assert dict(answered.slots) == {"origin": "Delhi", "destination": "Mumbai", "date": "2027-03-10"}


def test_an_action_is_confirmed_as_ever_but_never_run(bundle):
    calls = []
    tester = running.Tester(bundle, actions={"delete_file": Action(lambda **slots: calls.append(slots))})

    found = outcomes(tester, "delete the file notes.txt", "yes")

    assert ([outcome.kind for outcome in found], calls) == (["confirm", "action"], [])
