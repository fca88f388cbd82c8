"""A whole turn on the demo, against a bare parse of its message plus a bare generate of its reply."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from statistics import median

from bench.figures import Figure
from bench.timing import median_ms
from engine import demo, training
from engine.bot import Bot
from engine.results import Turn

_CITIES = ("Delhi", "Mumbai", "Pune", "Goa", "Agra", "Chennai", "Jaipur", "Kochi")
_DATES = ("tomorrow", "next Friday", "on {} March", "in {} days", "on 2031-05-{}", "on June {}th")
_ROUNDS = 100  # each with other values, so that no cache answers for the bot


def _date(number: int) -> str:
    return _DATES[number % 6].format(10 + number % 19)


def _request(number: int) -> str:
    origin, destination = _CITIES[number % 8], _CITIES[(number + 1 + number // 8 % 7) % 8]
    return f"book a flight from {origin} to {destination} {_date(number)}"


def _answer(number: int) -> str:
    return f"to {_CITIES[number % 7 + 1]} {_date(number)}"


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    training.train(demo.corpus(), scratch / "turns", documents=demo.documents())
    bot = Bot.load(scratch / "turns")

    def bare(exchange: tuple[str, Turn]) -> None:
        text, turn = exchange
        parse = bot.bundle.parser.parse(text)
        bot.generate(turn.intent or parse.intent, turn.slots)

    asked = bot.respond(None, "book a flight from Delhi").state
    repeated = bot.respond(bot.respond(None, _request(0)).state, "thanks").state
    kinds = {
        "a request with a date": (None, _request),
        "an answer with a date": (asked, _answer),
        "a request again, reworded": (repeated, _request),
        "two requests": (None, lambda n: f"track order ORD{1000 + n} and what are your opening hours"),
        "a question to the documents": (
            None,
            lambda n: f"can I bring {n + 5} kilograms of baggage in economy",
        ),
    }
    for days, (name, (state, write)) in enumerate(kinds.items()):
        dated = Bot(bot.bundle, today=date(2031, 1, 1 + days))  # dates are cached for a day
        # In pairs, so that a busy moment on the machine slows both sides.
        pairs = [
            (
                median_ms(partial(dated.respond, state), [text]),
                median_ms(bare, [(text, dated.respond(state, text))]),
            )
            for text in map(write, range(_ROUNDS))
        ]
        whole_ms, bare_ms = (median(side) for side in zip(*pairs, strict=True))
        beside = f"{whole_ms:.2f} ms against {bare_ms:.2f} ms"
        yield Figure(
            f"Turn to parse plus generate: {name}", whole_ms / bare_ms, "×", at_most=5, beside=beside
        )
