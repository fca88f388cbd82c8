"""The demo over HTTP: under `up` on SQLite, and under the containers' commands on PostgreSQL and Redis."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from bench.crowd import Client, Habit, Tally, keep_up
from bench.figures import Figure
from bench.timing import median_ms
from engine.limits import MB
from tests import servers
from tests.clients import Api, Editor
from tests.composed import Composed
from tests.processes import Studio

_DEMO = "customer-support"
_CITIES = ("Delhi", "Mumbai", "Pune", "Goa", "Agra", "Chennai", "Jaipur")
_SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "bench.baseline.settings",
    "PYTHONPATH": str(Path(__file__).parents[2]),
}
_ROUNDS, _ROUND_SECONDS = 3, 2  # in turns, so that a busy moment on the machine slows both sides
_CROWD_SECONDS = 60


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    for name in ("embedded", "composed"):
        (scratch / name).mkdir()
    yield from _measure("SQLite", Studio(scratch / "embedded", **_SETTINGS))
    if not (servers.initdb() and shutil.which("redis-server")):
        print("PostgreSQL or Redis is not installed, so that stack is left out.", file=sys.stderr)
        return
    with servers.PostgreSQL(durable=True) as postgresql, servers.Redis() as redis:
        stack = {"DATABASE_URL": postgresql.new_database(), "BROKER_URL": redis.url}
        yield from _measure("PostgreSQL", Composed(scratch / "composed", **stack, **_SETTINGS))


def _measure(name: str, studio: Studio) -> Iterator[Figure]:
    with studio:
        api, editor = Api(studio), Editor(studio)
        api.wait_for_the_demo()
    started = time.perf_counter()
    with studio:
        yield Figure(f"{name}: a later start", time.perf_counter() - started, " s")
        yield from _first_requests(name, api, editor)
        studio.wait_until_idle()
        yield _throughput(name, studio, api)
        yield from _crowd(name, studio, api)
        yield Figure(f"{name}: the web process after all that", _web_mb(studio), " MB", at_most=250)


def _first_requests(name: str, api: Api, editor: Editor) -> Iterator[Figure]:
    requests: list[tuple[str, Callable[[str], object], str]] = [
        ("chat turn", partial(api.reply, _DEMO), "book me a flight from Delhi to Mumbai for tomorrow"),
        ("answer from a document", partial(api.reply, _DEMO), "how much baggage can I bring in economy"),
        ("page", editor.page, f"/domains/{_DEMO}/"),
    ]
    for what, call, argument in requests:
        first, later = median_ms(call, [argument]), median_ms(call, [argument] * 9)
        yield Figure(
            f"{name}: the first {what}, sent as it starts", first, " ms", beside=f"later {later:.0f} ms"
        )


def _throughput(name: str, studio: Studio, api: Api) -> Figure:
    def per_second(habit: Habit) -> float:
        tally = Tally()
        seconds = keep_up([(Client(studio.port, api.token, tally), habit) for _ in range(8)], _ROUND_SECONDS)
        if tally.errors:
            sys.exit(f"Requests failed: {tally.errors}\n{studio.output}")
        return len(tally.milliseconds) / seconds

    per_second(_chat)  # so that every process has loaded the bot
    pairs = [(per_second(_chat), per_second(lambda client, _: client.post("/empty"))) for _ in range(_ROUNDS)]
    turns, writes = (median(side) for side in zip(*pairs, strict=True))
    beside = f"{turns:.0f} against {writes:.0f} a second, 8 clients"
    return Figure(f"{name}: chat turns to empty writes", turns / writes, "×", at_least=0.333, beside=beside)


def _crowd(name: str, studio: Studio, api: Api) -> Iterator[Figure]:
    chats, edits, trainings = Tally(), Tally(), Tally()
    intents, jobs = api.get(f"/domains/{_DEMO}/intents"), set()

    def edit(client: Client, number: int) -> None:
        client.post(
            f"/api/v1/intents/{intents[number % len(intents)]['id']}/utterances", text=f"case {number}"
        )
        time.sleep(0.25)

    def train(client: Client, number: int) -> None:
        jobs.add(client.post(f"/api/v1/domains/{_DEMO}/train").get("id"))
        time.sleep(1)

    kinds: list[tuple[int, Habit, Tally]] = [(32, _chat, chats), (4, edit, edits), (1, train, trainings)]
    crowd = [(Client(studio.port, api.token, tally), habit) for n, habit, tally in kinds for _ in range(n)]
    keep_up(crowd, _CROWD_SECONDS)

    errors = chats.errors + edits.errors + trainings.errors
    states = [api.outcome({"id": job})["state"] for job in jobs if job]
    errors.update(f"training {state}" for state in states if state != "done")
    counts = f"{len(chats.milliseconds):,} turns, {len(edits.milliseconds):,} edits, {len(states)} trainings"
    beside = "; ".join([counts, *(f"{what}: {times}" for what, times in errors.items())])
    yield Figure(f"{name}: errors with 32 chatting and 4 editing", errors.total(), at_most=0, beside=beside)
    for what, tally in (("turn", chats), ("edit", edits)):
        beside = f"median {median(tally.milliseconds):.0f} ms, longest {max(tally.milliseconds):,.0f} ms"
        slow = quantiles(tally.milliseconds, n=100)[98]
        yield Figure(f"{name}: 99th percentile of that crowd's {what}s", slow, " ms", beside=beside)


def _chat(client: Client, number: int) -> None:
    """One conversation, with other values each time, so that no cache answers for the bot."""
    conversation = None
    for text in (
        "hello",
        f"book a flight from {_CITIES[number % 7]}",
        f"to {_CITIES[(number + 1) % 7]}",
        f"can I bring {number % 40 + 2} kilograms of baggage in economy",
        f"where is order A{number + 100}",
        "thanks",
    ):
        answer = client.post(f"/api/v1/domains/{_DEMO}/chat", text=text, conversation=conversation)
        conversation = answer.get("conversation")


def _web_mb(studio: Studio) -> float:
    """`up` serves by itself, and gunicorn through its children."""
    serving = studio.web().children() if isinstance(studio, Composed) else [studio.web()]
    return max(process.memory_info().rss for process in serving) / MB
