"""The index job. Once it is done, its text can be answered from."""

import logging

from django.conf import settings
from django.core.files.base import ContentFile

from engine.errors import EngineError
from engine.results import Progress
from intents import history
from intents.models import Job, Source
from intents.services import files, gathering, indexes, jobs, sources

logger = logging.getLogger(__name__)


def run(attempt: jobs.Attempt) -> None:
    """Reads every waiting source, not only its own, so that the jobs behind it find the index up to date."""
    job = attempt.job
    account = gathering.run(attempt)
    waiting = job.domain.sources.filter(state=Source.State.WAITING)
    if job.attempts > 1 and job.source_id:  # another's source may be what killed the first attempt
        waiting = waiting.filter(pk=job.source_id)
    ids = list(waiting.values_list("pk", flat=True))
    for number, pk in enumerate(ids):
        attempt.update(
            stage="Reading", progress=0.5 + 0.4 * number / len(ids), result={**account, "reading": pk}
        )
        if source := waiting.filter(pk=pk).first():
            _read(source, job)
    attempt.update(result=account)
    attempt.report(Progress("Indexing", 0.9))
    indexes.rebuild(job.domain)
    failed = job.domain.sources.filter(state=Source.State.FAILED).values_list("error", flat=True)
    if error := failed.filter(pk=job.source_id or 0).first():
        attempt.fail(error)
    else:
        attempt.finish(gathering.settled(job.domain, account) if account else {"source": job.source_id})


def _read(source: Source, job: Job) -> None:
    try:
        if source.url:
            _fetch(source, job)
        else:
            _open(source)
    except EngineError as error:
        sources.mark_failed(sources.still_waiting(source), str(error))
    except Exception:  # one odd file must not keep the others from being read
        logger.exception("Source %s could not be read", source.pk)
        sources.mark_failed(
            sources.still_waiting(source), "It could not be read. The worker's log has the details."
        )


def _open(source: Source) -> None:
    from engine import documents

    with source.original.open("rb") as file:
        found = documents.read(file.read(), filename=source.filename, language=source.domain.language)
    with source.domain.locked():
        if current := sources.still_waiting(source).first():
            sources.adopt(current, found)
            current.save(update_fields=Source.DERIVED)


def _fetch(source: Source, job: Job) -> None:
    from engine import documents
    from engine.documents.fetch import fetch

    domain = source.domain
    fetched = fetch(source.url, allowed_hosts=settings.FETCH_ALLOWED_HOSTS)
    found = documents.read(
        fetched.data, filename=fetched.filename, content_type=fetched.content_type, language=domain.language
    )
    with domain.locked():
        if not (current := sources.still_waiting(source).first()):
            return
        had_text = bool(current.markdown)
        changed = sources.adopt(current, found)
        if changed and had_text:
            current.original = files.store(domain, "sources", ContentFile(fetched.data))
            with history.record(
                domain, by=job.by, summary=f"Fetched a new version of {current.name}"
            ) as change:
                change.save(current)
            return
        if changed:  # the first text is part of adding the address, and is undone with that
            current.original.storage.delete(name := current.original.name or "")
            current.original.storage.save(name, ContentFile(fetched.data))
        current.save(update_fields=Source.DERIVED)
