"""Documents and URLs. A request only stores them; a worker reads them and rebuilds the index."""

from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.db.models import QuerySet

from engine import limits
from intents import history
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Domain, Job, Source
from intents.models.fields import storable
from intents.services import files, jobs
from intents.services.validation import require_valid

PASTED = "Pasted text.md"


def add_text(domain: Domain, *, title: str = "", text: str, collection: str = "", by: Visitor) -> Job:
    return add_file(domain, file=_as_file(text), title=title, collection=collection, by=by)


def add_file(domain: Domain, *, file: "File[Any]", title: str = "", collection: str = "", by: Visitor) -> Job:
    files.require_size(file, limits.SOURCE_BYTES)
    source = _named(Source(domain=domain, filename=file.name or "document"), title, collection)
    source.original = files.store(domain, "sources", file)
    return _save_and_read(source, by=by, summary=f"Added {source.name}")


def add_url(domain: Domain, *, url: str, title: str = "", collection: str = "", by: Visitor) -> Job:
    source = _named(Source(domain=domain, url=_web_address(url)), title, collection)
    source.original = files.new_name(domain, "sources")
    return _save_and_read(source, by=by, summary=f"Added {source.name}")


def edit(
    source: Source, *, title: str, collection: str, text: str | None = None, by: Visitor
) -> Change | None:
    """`text`, if it differs from the source's Markdown, replaces its content."""
    _named(source, title, collection)
    if text is not None and text.strip().splitlines() != source.markdown.strip().splitlines():
        source.original = files.store(source.domain, "sources", _as_file(text))
        source.filename = f"{PurePath(source.filename).stem or source.name}.md"
        source.state, source.error = Source.State.WAITING, ""
    with history.record(source.domain, by=by, summary=f"Edited {source.name}") as change:
        change.save(source)
        if change.entry:
            queue_reindex(source.domain, by=by)
    return change.entry


def refresh(source: Source, *, by: Visitor) -> Job:
    """Fetches a URL again, or reads a file again."""
    source.state, source.error = Source.State.WAITING, ""
    if source.url:
        source.filename, source.original = "", files.new_name(source.domain, "sources")
    return _save_and_read(source, by=by, summary=f"Read {source.name} again")


def delete(source: Source, *, by: Visitor) -> Change | None:
    with history.record(source.domain, by=by, summary=f"Deleted {source.name}") as change:
        change.delete(source)
        queue_reindex(source.domain, by=by)
    return change.entry


def queue_reindex(domain: Domain, *, by: Visitor | None) -> None:
    """Sees to it that every waiting source is read, and that the index follows."""
    queued = set(
        domain.jobs.filter(kind=Job.Kind.INDEX, state=Job.State.QUEUED).values_list("source", flat=True)
    )
    unread = domain.sources.filter(state=Source.State.WAITING).values_list("pk", flat=True)
    missing = [pk for pk in unread if pk not in queued]
    for pk in missing:
        jobs.queue(domain, Job.Kind.INDEX, by=by, source_id=pk)
    if not missing:
        jobs.queue(domain, Job.Kind.INDEX, by=by)


def read(job: Job) -> None:
    """Turns the job's source into Markdown, if it still waits for that. DocumentError if it cannot."""
    from engine import documents
    from engine.documents.fetch import fetch

    source = _waiting(job).first()
    if source is None:
        return
    name, storage = source.original.name or "", source.original.storage
    filename, content_type = source.filename, ""
    if filename:
        with storage.open(name) as file:
            data = file.read()
    else:
        fetched = fetch(source.url, allowed_hosts=settings.FETCH_ALLOWED_HOSTS)
        data, filename, content_type = fetched.data, fetched.filename, fetched.content_type
        storage.delete(name)  # an earlier attempt's
        storage.save(name, ContentFile(data))
    found = documents.read(data, filename=filename, content_type=content_type, language=job.domain.language)
    # Content that was replaced meanwhile has another name, and a job of its own.
    _waiting(job).filter(original=name).update(
        state=Source.State.READY, markdown=found.markdown, found_title=found.title[: limits.NAME_CHARACTERS]
    )


def mark_failed(job: Job, error: str) -> None:
    newer = job.domain.jobs.filter(source=job.source_id, state=Job.State.QUEUED)
    if not newer.exists():
        _waiting(job).update(state=Source.State.FAILED, error=error, markdown="")
        queue_reindex(job.domain, by=job.by)


def _waiting(job: Job) -> QuerySet[Source]:
    return Source.objects.filter(pk=job.source_id or 0, state=Source.State.WAITING)


def _save_and_read(source: Source, *, by: Visitor, summary: str) -> Job:
    with history.record(source.domain, by=by, summary=summary) as change:
        change.save(source)
        return jobs.queue(source.domain, Job.Kind.INDEX, by=by, source=source, change=change.entry)


def _named(source: Source, title: str, collection: str) -> Source:
    source.title, source.collection = title.strip(), collection.strip()
    require_valid(source, "title", "collection")
    return source


def _as_file(text: str) -> "ContentFile[bytes]":
    if not text.strip():
        raise Refused("The text is empty. Paste or type what the bot should know.", field="text")
    file = ContentFile(storable(text).encode(), name=PASTED)
    files.require_size(file, limits.SOURCE_BYTES, field="text")
    return file


def _web_address(typed: str) -> str:
    """People leave the scheme out. Where the address leads is checked when it is fetched."""
    typed = typed.strip()
    url = typed if "://" in typed else f"https://{typed}"
    try:
        parts = urlsplit(url)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and " " not in parts.netloc
            and parts.port != 0
        ):
            return url
    except ValueError:
        pass
    raise Refused(
        f"“{typed}” is not a web address. Use one such as https://example.com/refunds.", field="url"
    )
