"""Corpus files in and out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.files import File
from django.db.models import Max

from engine import limits
from engine.results import Json, Progress
from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Domain, Job
from intents.selectors import corpus
from intents.selectors.jobs import active, imports_ahead_of
from intents.services import files, jobs, merging, sources

EXPORT_WAIT_SECONDS = 20
POLL_SECONDS = 0.1


def start(domain: Domain, *, file: "File[Any]", replace: bool = False, by: Visitor) -> Job:
    files.require_size(file, limits.CORPUS_BYTES)
    upload = files.store(domain, "uploads", file)
    arguments = {"filename": file.name or "corpus", "replace": replace}
    return jobs.queue(domain, Job.Kind.IMPORT, by=by, upload=upload, arguments=arguments)


def run(attempt: jobs.Attempt) -> Json:
    """Commits in chunks under one change, so that editors keep working."""
    from engine import formats

    job, filename = attempt.job, attempt.job.arguments["filename"]
    wait_for_earlier(attempt)
    take_back(attempt)
    attempt.report(Progress("Reading the file", 0.0))
    with job.upload.open() as file:
        incoming, receipt = formats.read(file.read(), filename=filename)
    change = Change(domain=job.domain, by=job.by, summary=f"Imported {filename}")

    @contextmanager
    def chunk(done: float) -> Iterator[history.Recorder]:
        with history.resume(change) as recorder:
            yield recorder
            attempt.update(stage="Saving", progress=0.2 + 0.8 * done, change=recorder.entry)

    language = job.domain.language
    added = merging.merge(job.domain, incoming, chunk, clear=job.arguments["replace"])
    if job.domain.language != language:
        sources.queue_reindex(job.domain, by=job.by)
    return {**receipt.to_json(), "added": added}


def take_back(attempt: jobs.Attempt) -> None:
    """Undoes the chunks that an unfinished import has written."""
    with attempt.job.domain.locked():
        if change := Change.objects.filter(jobs=attempt.job).first():
            attempt.update(change=None)
            history.undo(change, by=attempt.job.by)


def wait_for_earlier(attempt: jobs.Attempt) -> None:
    while imports_ahead_of(attempt.job).exists():
        attempt.report(Progress("Waiting for an import", 0.0))
        time.sleep(POLL_SECONDS)


def export(domain: Domain) -> bytes:
    """`nlg_intents.json`, once every import that was asked for is over."""
    deadline = time.monotonic() + EXPORT_WAIT_SECONDS
    while active(domain, Job.Kind.IMPORT).exists() or not (taken := snapshot(domain)):
        if time.monotonic() > deadline:
            raise Conflict("An import is still running. Export again once it is done.", "import-running")
        time.sleep(POLL_SECONDS)
    return taken[0]


def snapshot(domain: Domain) -> tuple[bytes, int] | None:
    """`nlg_intents.json` as of one moment, and the id of the newest change in it. None in mid-import."""
    from engine.formats import nlg_intents

    with domain.locked():
        if active(domain, Job.Kind.IMPORT).exclude(change=None).exists():
            return None
        domain.refresh_from_db()
        whole, last_change = corpus.load(domain), domain.changes.aggregate(last=Max("pk", default=0))["last"]
    return nlg_intents.write(whole), last_change
