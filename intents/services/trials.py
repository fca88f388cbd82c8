"""Puts versions through the domain's tests, in a job, whenever their results are wanted and out of date."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from django.db import IntegrityError
from django.db.models import QuerySet

from engine.testing.judging import Outcome
from intents import tables, transactions
from intents.access import Visitor
from intents.models import Domain, Failure, Job, ModelVersion, SavedTurn, Trial, Utterance
from intents.selectors import renames, tests, trials
from intents.selectors.jobs import active
from intents.services import bundles, indexes, jobs
from intents.services.acting import Actions

if TYPE_CHECKING:
    from engine.testing.running import Tester

_UTTERANCES_AT_ONCE = 500


class Standing(NamedTuple):
    """With neither a comparison nor a job, there is nothing to test or nothing to test with."""

    comparison: trials.Comparison | None = None
    job: Job | None = None  # the one that is at work on it, or that failed to be
    current: dict[int, Trial] = {}  # every version's trial on today's tests, by number


def standing(
    domain: Domain, version: ModelVersion | None, against: ModelVersion | None = None, *, retry: bool = False
) -> Standing:
    """Queues what is missing. A failed run is only tried again with `retry`, or once something changes."""
    if not (fingerprint := tests.fingerprint(domain)) or not (version or indexes.archive_of(domain)):
        return Standing()
    current = trials.current(domain, fingerprint)
    numbers = [trials.number_of(version), *([against.number] if against else [])]
    if all(number in current for number in numbers):
        earlier = current[against.number] if against else None
        return Standing(trials.Comparison(current[numbers[0]], earlier), None, current)
    key = f"{fingerprint} {sorted(numbers)}"
    job = active(domain, Job.Kind.TEST).first()
    if not job and not retry:
        job = domain.jobs.filter(kind=Job.Kind.TEST, arguments__key=key).first()
    if not job or job.state == Job.State.DONE:
        job = jobs.queue(domain, Job.Kind.TEST, by=None, arguments={"versions": numbers, "key": key})
    return Standing(None, job, current)


def follow_training(version: ModelVersion, against: ModelVersion | None, *, by: Visitor | None) -> None:
    domain = version.domain
    if tests.utterances(domain).exists() or domain.saved_turns.exists():
        numbers = [one.number for one in (version, against) if one]
        jobs.queue(domain, Job.Kind.TEST, by=by, arguments={"versions": numbers})


def forget(doomed: QuerySet[Trial]) -> None:
    """They stop counting first, since their failures go in chunks."""
    if doomed.update(fingerprint=""):
        transactions.erase(doomed)


def tester(domain: Domain, version: ModelVersion | None) -> "Tester":
    """The version as the chat would serve it now."""
    from engine.testing.running import Tester

    return Tester(
        bundles.load(version) if version else None,
        names=renames.since(version).names,
        index=indexes.load(domain),
        behaviour=domain.behaviour,
        actions=Actions(domain).by_name,
    )


class Suite:
    """The tests as they are now, read once, so that every version meets the same ones."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        # First: if a test changes while they are read, the results count as out of date.
        self.fingerprint = tests.fingerprint(domain)
        self._utterances = list(tests.utterances(domain))
        self._turns = list(domain.saved_turns.order_by("conversation", "pk"))
        self.size = len(self._utterances) + sum(turn.checked for turn in self._turns)

    def run(self, version: ModelVersion | None, report: Callable[[float], None]) -> None:
        failures = []
        for done, (row, outcome) in enumerate(self._outcomes(tester(self.domain, version))):
            if outcome.faults:
                failures.append(
                    {"of_turn": isinstance(row, SavedTurn), "row": row.pk, "outcome": asdict(outcome)}
                )
            report(done / (len(self._utterances) + len(self._turns)))
        forget(self.domain.trials.filter(version=version))
        with suppress(IntegrityError):  # the version was pruned meanwhile, or another job came first
            with self.domain.locked():
                if version and not self.domain.versions.filter(pk=version.pk).exists():
                    return
                trial = self.domain.trials.create(
                    version=version, tests=self.size, passed=self.size - len(failures)
                )
            tables.insert_all(Failure, [failure | {"trial_id": trial.pk} for failure in failures])
            Trial.objects.filter(pk=trial.pk).update(fingerprint=self.fingerprint)  # only now does it count

    def _outcomes(self, tester: "Tester") -> Iterator[tuple[SavedTurn | Utterance, Outcome]]:
        for _, grouped in groupby(self._turns, lambda turn: turn.conversation_id):
            turns = list(grouped)
            yield from zip(turns, tester.conversation(turns), strict=True)
        for start in range(0, len(self._utterances), _UTTERANCES_AT_ONCE):
            rows = self._utterances[start : start + _UTTERANCES_AT_ONCE]
            yield from zip(rows, tester.utterances([tests.labelled(row) for row in rows]), strict=True)
