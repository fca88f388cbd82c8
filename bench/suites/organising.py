"""Work that takes in the whole of a large domain: its checks, and one edit to all of its utterances."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from bench import studio
from bench.figures import Figure
from bench.timing import seconds

SMALL, LARGE = 1_000, 100_000
REPEATS = 5
LONGEST_WAIT_MS = 1_000


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    studio.start()
    from django.contrib.auth.models import User

    user = User.objects.create_user("organiser")
    small, large = _domain(SMALL, user), _domain(LARGE, user)
    yield from _checks(small, large, user)
    yield from _one_intent(large, user)
    yield from _everything(large, user)


def _checks(small: Any, large: Any, user: Any) -> Iterator[Figure]:
    from django.test import Client

    from intents.services import checking, utterances

    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    checking.run(small)
    yield Figure(f"All checks on {LARGE:,} utterances", seconds(lambda: checking.run(large)), " s")

    def checks_ms(domain: Any) -> float:
        durations = []
        for number in range(REPEATS):
            utterances.add(domain.intents.first(), lines=f"one more, number {number}", by=user)
            durations.append(seconds(lambda: studio.checked(client.get(f"/domains/{domain.slug}/checks/"))))
        return 1000 * median(durations)

    few, many = checks_ms(small), checks_ms(large)
    beside = f"{many:.0f} ms against {few:.0f} ms"
    yield Figure("Page: checks, straight after an edit", many / few, "×", at_most=2, beside=beside)


def _one_intent(domain: Any, user: Any) -> Iterator[Figure]:
    from intents.services import changes, intents, slots

    def flight() -> Any:
        return domain.intents.get(name="book_flight")

    def median_seconds(edit: Callable[[], object]) -> float:
        durations = []
        for _ in range(REPEATS):
            durations.append(seconds(edit))
            changes.undo(domain.changes.first(), by=user)
        return median(durations)

    held = f"{flight().utterances.count():,} utterances"
    renaming = median_seconds(
        lambda: slots.update(flight().slots.get(name="destination"), name="to", by=user)
    )
    yield Figure(f"Rename a slot that is tagged throughout {held}", renaming, " s")
    yield Figure(
        f"Delete an intent of {held}", median_seconds(lambda: intents.delete(flight(), by=user)), " s"
    )


def _everything(domain: Any, user: Any) -> Iterator[Figure]:
    """Each edit and its undo, while another thread writes, as chat turns would."""
    from intents.selectors import search
    from intents.services import bulk, changes, regrouping, replacing

    waits: dict[str, float] = {}

    def measured(name: str, edit: Callable[[], object]) -> Iterator[Figure]:
        took, wait = studio.beside_a_writer(edit)
        undoing, undo_wait = studio.beside_a_writer(partial(changes.undo, domain.changes.first(), by=user))
        waits.update({name: wait, f"{name}, undone": undo_wait})
        yield Figure(name, took, " s", beside=f"undone in {undoing:.1f} s")

    everything, many = (
        bulk.Selection(domain, search.Filter(), domain.utterances.count()),
        f"{LARGE:,} utterances",
    )
    replacement = replacing.Replacement(search.Filter("#"), "no. ")
    count = len(replacing.plan(domain, replacement))
    yield Figure(
        "Count all that a replacement changes", seconds(lambda: replacing.plan(domain, replacement)), " s"
    )
    yield from measured(f"Mark {many} test-only", lambda: bulk.mark(everything, test_only=True, by=user))
    yield from measured(f"Delete {many}", lambda: bulk.delete(everything, by=user))
    yield from measured(
        f"Replace in {many}", lambda: replacing.apply(domain, replacement, previewed=count, by=user)
    )
    yield from measured(f"Move {many}", lambda: bulk.move(everything, to="all", by=user))
    bulk.move(everything, to="all", by=user)
    yield from measured(
        f"Merge an intent of {many}",
        lambda: regrouping.merge(domain.intents.get(name="all"), into="book_flight", by=user),
    )
    worst = max(waits, key=lambda name: waits[name])
    yield Figure(
        "Longest wait of another writer", 1000 * waits[worst], " ms", at_most=LONGEST_WAIT_MS, beside=worst
    )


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
