"""A small corpus that trains quickly."""

from engine.corpus import Corpus, Intent, Reply, Slot
from engine.formats import nlg_intents
from engine.text import markup

_ROUTES = [("Goa", "Pune"), ("Delhi", "Agra"), ("Pune", "Delhi"), ("Agra", "Goa")]
_WAYS = [
    "book a flight from [{}](origin) to [{}](destination)",
    "fly from [{}](origin) to [{}](destination)",
    "book a flight from [{}](origin)",
    "book a flight to [{1}](destination)",
]

FILE = nlg_intents.write(
    Corpus(
        "travel",
        (
            Intent(
                "book_flight",
                slots=(Slot("origin", required=True), Slot("destination", required=True)),
                utterances=tuple(markup.read(way.format(*route)) for way in _WAYS for route in _ROUTES),
                replies=(Reply("Looking for flights from {origin} to {destination}."),),
            ),
            Intent(
                "greet",
                utterances=tuple(map(markup.read, ["hello", "hi there", "good morning", "hey"])),
                replies=(Reply("Hello!"),),
            ),
        ),
    )
)
