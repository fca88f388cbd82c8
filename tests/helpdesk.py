"""A small corpus whose intents call a webhook and hand over."""

from engine.corpus import Corpus, Intent, Reply, Slot
from engine.text import markup


def _said(*lines):
    return tuple(map(markup.read, lines))


_WAYS = ["track order [{}](order_id)", "where is order [{}](order_id)", "status of [{}](order_id) please"]
CORPUS = Corpus(
    "helpdesk",
    (
        Intent(
            "track_order",
            slots=(Slot("order_id", required=True, prompt="Which order?"),),
            utterances=_said(
                "track my order",
                "where is my order",
                *(way.format(order) for way in _WAYS for order in ("A17", "B204", "C9", "D3310")),
            ),
            replies=(Reply("{order_id} is {status}."),),
            exact=True,
            action="find_order",
        ),
        Intent(
            "person",
            utterances=_said("talk to a person", "I want a human", "get me an agent", "a real person please"),
            replies=(Reply("Someone will write to you."),),
            exact=True,
            action="hand_over",
        ),
        Intent(
            "greet",
            utterances=_said("hello", "hi there", "good morning", "hey"),
            replies=(Reply("Hello!"),),
            exact=True,
        ),
    ),
)
POLICY = """# Baggage

## Economy

Economy allows 20 kilograms of checked baggage. Each extra kilogram costs 12 euros.

## Business

Business allows 30 kilograms of checked baggage.

## Animals

Cats and small dogs may travel in the cabin.
"""
