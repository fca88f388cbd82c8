"""A test job: each version that it names meets today's tests, unless it already has."""

import time
from collections.abc import Callable

from engine.results import Progress
from intents.models import Job
from intents.selectors import trials as stored
from intents.selectors import versions
from intents.services import imports, jobs, trials

REPORT_SECONDS = 0.5


def run(attempt: jobs.Attempt) -> None:
    job, domain = attempt.job, attempt.job.domain
    imports.wait_for_earlier(attempt)
    domain.refresh_from_db()
    suite = trials.Suite(domain)
    known = stored.current(domain, suite.fingerprint)
    numbers = [number for number in job.arguments["versions"] if number not in known]
    for place, number in enumerate(numbers):
        version = versions.numbered(domain, number)
        if version or number == stored.DOCUMENTS_ONLY:
            suite.run(
                version, _reporter(attempt, f"Testing {version or 'the documents'}", place, len(numbers))
            )
    # Every edit of a test makes a job, and nothing looks back at one.
    domain.jobs.filter(kind=Job.Kind.TEST, state=Job.State.DONE).delete()
    attempt.finish({"tests": suite.size})


def _reporter(attempt: jobs.Attempt, stage: str, place: int, stages: int) -> Callable[[float], None]:
    due = 0.0

    def report(done: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            attempt.report(Progress(stage, (place + done) / stages))
            due = time.monotonic() + REPORT_SECONDS

    return report
