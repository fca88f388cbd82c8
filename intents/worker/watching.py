"""Heavy work in a child process, whose progress goes to the job's row."""

import time
from dataclasses import replace
from typing import Any

from engine.errors import EngineError
from engine.results import Json, Progress
from intents.services import jobs
from intents.worker import child

REPORT_SECONDS = 0.2  # also how soon Cancel is noticed


def run(attempt: jobs.Attempt, function: str, /, **arguments: Any) -> Json:
    """Calls "module:function" with `arguments` and `report`. The module must not need Django."""
    latest, reported_at = Progress("Starting", 0.0), 0.0
    try:
        with child.start(child.Order(function, arguments)) as process:
            while True:
                match process.receive(REPORT_SECONDS):
                    case child.Outcome(code="process-died"):
                        raise jobs.Died
                    case child.Outcome(result, error, code):
                        if error:
                            raise EngineError(error, code)
                        return result
                    case Progress() as progress:
                        latest = replace(progress, note="")
                        if progress.note:
                            attempt.report(progress)
                if time.monotonic() - reported_at >= REPORT_SECONDS:
                    attempt.report(latest)
                    reported_at = time.monotonic()
    except (EOFError, ConnectionError):
        raise jobs.Died from None
