"""A model-written corpus that is just large enough to evaluate, with some faults planted in it."""

from dataclasses import replace

from engine.corpus import Utterance
from engine.options import TrainingOptions
from tests.engine.authoring import corpus, intent

QUICK = TrainingOptions(epochs=30)
MISLABELLED = "refund my money, I want the refund money back"  # stands in `hours`
ODD = "zxq vlorp quux blarg wibble"  # stands in `order`

_DRINKS = ["tea", "coffee", "latte", "cocoa", "juice"]
_OPENINGS = ["good morning", "quick question", "sorry to bother", "hey folks", "one thing", "dear team"]
_OPENINGS += ["excuse me", "tell us", "right then", "listen up", "before going", "by chance"]


def _varied(*wordings):
    """No two are near-duplicates."""
    return [f"{opening} {wordings[n % len(wordings)]}" for n, opening in enumerate(_OPENINGS)]


def _replies(*endings):
    return [f"{start} {end}" for start in ("Sure.", "Thanks.", "Good.", "Right.") for end in endings]


_ORDERS = _varied("order a cup of [{}](drink)", "bring a cup of [{}](drink)", "order one [{}](drink)")
CORPUS = replace(
    corpus(
        intent(
            "order",
            [*(text.format(_DRINKS[n % len(_DRINKS)]) for n, text in enumerate(_ORDERS)), ODD],
            _replies("One {drink} is coming.", "Your {drink} is on its way."),
        ),
        intent(
            "refund",
            _varied("refund my money", "I want my money back", "I want the refund", "refund money back"),
            _replies("We will refund it.", "The money is on its way."),
        ),
        intent(
            "hours",
            [
                *_varied("when are you open please", "opening hours please", "when do you close please"),
                MISLABELLED,
            ],
            _replies("We open at nine.", "We close at six."),
        ),
        intent("wifi", ["what is the wifi password", "can I get online here"], ["Ask at the bar."]),
        intent("draft", replies=["Coming soon."]),
    ),
    out_of_scope=(Utterance("who won yesterday's football match"), Utterance("explain black holes")),
)
GUIDE = """# Guide

## Parking

Cars can park behind the bakery.

## Dogs

Dogs are welcome on the terrace.

## Allergies

Every cake may contain nuts.

## Paying

We take cash and cards.

## Parties

Birthdays can be booked upstairs.
"""
QUESTIONS = {
    "where can cars park": "bakery",
    "are dogs welcome": "terrace",
    "does the cake contain nuts": "nuts",
    "do you take cards": "cash",
    "can birthdays be booked": "upstairs",
}
