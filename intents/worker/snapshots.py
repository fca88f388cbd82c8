"""The corpus that a job works from."""

import time

from engine.results import Progress
from intents.services import exports, imports, jobs
from intents.worker import watching


def take(attempt: jobs.Attempt) -> tuple[bytes, int]:
    """Its nlg_intents.json and the id of the newest change in it, once no import is half done."""
    domain = attempt.job.domain
    imports.wait_for_earlier(attempt)
    attempt.report(Progress("Starting", 0.0))
    while not (snapshot := exports.snapshot(domain)):
        attempt.report(Progress("Waiting for an import", 0.0))
        time.sleep(watching.REPORT_SECONDS)
    domain.refresh_from_db(fields=["training_options"])
    return snapshot
