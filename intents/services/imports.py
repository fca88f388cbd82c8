"""The import job: files in, one change out."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from django.core.files import File
from django.db import IntegrityError

from engine.formats.receipt import ColumnsError
from engine.results import Json, Progress
from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Domain, Job
from intents.selectors.jobs import imports_ahead_of
from intents.services import (
    domain_zip,
    incoming,
    jobs,
    merging,
    renaming_tests,
    sections,
    source_files,
    sources,
    uploads,
)

NATIVE = "nlg_intents"
_POLL_SECONDS = 0.1
KEPT = "Some of what was imported stays, because it has been edited since."


def start(
    domain: Domain,
    *,
    file: "File[Any] | uploads.Uploaded",
    replace: bool = False,
    columns: Mapping[str, Json] | None = None,
    by: Visitor,
) -> Job:
    """In one step, with no preview. `columns` has {"roles", "header"} by table."""
    upload, files = uploads.store(domain, [file] if isinstance(file, File) else file)
    arguments = {"files": files, "columns": columns or {}, "replace": replace}
    return jobs.queue(domain, Job.Kind.IMPORT, by=by, upload=upload, arguments=arguments)


def run(attempt: jobs.Attempt) -> Json:
    """Commits in chunks under one change, so that editors keep working."""
    job, domain, clear = attempt.job, attempt.job.domain, attempt.job.arguments["replace"]
    wait_for_earlier(attempt)
    if not take_back(attempt):
        raise Conflict(f"The import was cut short. {KEPT}", "later-work")
    domain.refresh_from_db()
    attempt.report(Progress("Reading", 0.05))
    try:
        found = incoming.read(job)
    except ColumnsError as error:
        attempt.update(result={"tables": [asdict(error.table)]})
        raise
    chunk = _Chunks(attempt).next
    adopts, language = clear or not domain.intents.exists(), domain.language
    added, removed = found.compare_sections(domain, exact=clear)
    difference = merging.merge(domain, found.corpus, chunk, clear=clear)
    place = sections.Place(domain, found.attached)
    for name, records in found.records.items():
        sections.merge(place, name, records, chunk, clear=clear)
    documents = source_files.stored(domain, found.documents)
    with chunk(1.0, last=True) as change:
        change.save_all(documents)
        domain.refresh_from_db()
        for name, value in found.settings.items() if adopts else ():
            setattr(domain, name, value)
        change.save(domain)
        if "renamed" in job.arguments:
            renaming_tests.follow_restoring(change, domain, job.arguments["renamed"])
    if (
        documents
        or domain.language != language
        or (found.receipt.format == domain_zip.FORMAT and change.entry)
    ):
        sources.queue_reindex(domain, by=job.by)
    return found.to_json() | {
        "added": difference.added.counts() | added,
        "removed": difference.removed.counts() | removed if clear else {},
    }


class _Chunks:
    def __init__(self, attempt: jobs.Attempt) -> None:
        job = attempt.job
        verb = "Restored" if "renamed" in job.arguments else "Imported"
        change = Change(domain=job.domain, by=job.by, summary=f"{verb} {job.files}")
        self._attempt, self._done = attempt, 0.0
        self._recorder = history.Recorder(change, self._report)

    @contextmanager
    def next(self, done: float, *, last: bool = False) -> Iterator[history.Recorder]:
        self._done = done
        try:
            with self._recorder.chunk(last=last) as recorder:
                yield recorder
        except IntegrityError as error:
            raise Conflict("An intent was deleted during the import. Import again.", "later-work") from error

    def _report(self) -> None:
        self._attempt.update(stage="Saving", progress=0.3 + 0.7 * self._done, change=self._recorder.entry)


def take_back(attempt: jobs.Attempt) -> bool:
    """Undoes the chunks that an unfinished import has written. False if later edits keep some of them."""
    if not (change := Change.objects.filter(jobs=attempt.job).first()):
        return True
    is_whole = history.take_back(change, attempt.update)
    attempt.update(change=None)
    return is_whole


def wait_for_earlier(attempt: jobs.Attempt) -> None:
    while imports_ahead_of(attempt.job).exists():
        attempt.report(Progress("Waiting for an import", 0.0))
        time.sleep(_POLL_SECONDS)
