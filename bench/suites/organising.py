"""Work that takes in the whole of a large domain: its checks, and one edit to all of its utterances."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from bench import studio
from bench.figures import Figure

SMALL, LARGE = 1_000, 100_000
REPEATS = 5


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    studio.start()
    from django.contrib.auth.models import User
    from django.test import Client

    from intents.selectors import search
    from intents.services import bulk, changes, checking, intents, replacing, slots, utterances

    user = User.objects.create_user("organiser")
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    small, large = _domain(SMALL, user), _domain(LARGE, user)
    checking.run(small)
    yield Figure(f"All checks on {LARGE:,} utterances", _seconds(lambda: checking.run(large)), " s")

    def checks_ms(domain: Any) -> float:
        def show() -> None:
            assert client.get(f"/domains/{domain.slug}/checks/").status_code == 200

        durations = []
        for number in range(REPEATS):
            utterances.add(domain.intents.first(), lines=f"one more, number {number}", by=user)
            durations.append(_seconds(show))
        return 1000 * median(durations)

    few, many = checks_ms(small), checks_ms(large)
    beside = f"{many:.0f} ms against {few:.0f} ms"
    yield Figure("Page: checks, straight after an edit", many / few, "×", at_most=2, beside=beside)

    replacement = replacing.Replacement(search.Filter("flight"), "trip")
    yield Figure(
        "Count all that a replacement changes", _seconds(lambda: replacing.plan(large, replacement)), " s"
    )
    intent = large.intents.get(name="book_flight")
    held = f"{intent.utterances.count():,} utterances"
    renaming = _seconds(lambda: slots.update(intent.slots.get(name="destination"), name="to", by=user))
    yield Figure(f"Rename a slot that is tagged throughout {held}", renaming, " s")
    yield Figure(f"Delete an intent of {held}", _seconds(lambda: intents.delete(intent, by=user)), " s")
    changes.undo(large.changes.first(), by=user)
    everything = bulk.Selection(large, search.Filter(), large.utterances.count())
    marking = _seconds(lambda: bulk.mark(everything, test_only=True, by=user))
    yield Figure(f"Mark {LARGE:,} utterances test-only", marking, " s")
    yield Figure("Undo that", _seconds(lambda: changes.undo(large.changes.first(), by=user)), " s")


def _domain(size: int, user: Any) -> Any:
    """The demo's utterances, over and over, each with a number of its own."""
    from dataclasses import replace
    from itertools import cycle, islice

    from engine import demo
    from intents import history
    from intents.services import domains, merging

    corpus = demo.corpus()
    share = size // len(corpus.intents)

    def grown(intent: Any) -> Any:
        said = enumerate(islice(cycle(intent.utterances), share))
        return replace(intent, utterances=tuple(replace(one, text=f"{one.text} #{n}") for n, one in said))

    domain = domains.create(name=f"Organising {size}", by=user)
    corpus = replace(corpus, intents=tuple(map(grown, corpus.intents)))
    merging.merge(domain, corpus, lambda _: history.record(domain, by=user, summary="Filled"))
    return domain


def _seconds(call: Callable[[], object]) -> float:
    started = time.process_time()
    call()
    return time.process_time() - started
