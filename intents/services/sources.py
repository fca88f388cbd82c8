"""Documents and URLs. A request only stores them; a worker reads them and rebuilds the index."""

from datetime import timedelta
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

from django.core.files import File
from django.core.files.base import ContentFile
from django.db.models import Q, QuerySet
from django.utils import timezone

from engine import limits
from engine.documents import Extracted, figures, revising
from intents import history
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Domain, Job, Source
from intents.models.fields import storable
from intents.services import files, jobs
from intents.services.validation import require_valid

PASTED = "Pasted text.md"
REMEMBERED_FIGURES = 2_000


def add_text(domain: Domain, *, title: str = "", text: str, collection: str = "", by: Visitor) -> Job:
    _require_text(text)
    return add_file(domain, file=_as_file(text), title=title, collection=collection, by=by)


def add_file(domain: Domain, *, file: "File[Any]", title: str = "", collection: str = "", by: Visitor) -> Job:
    files.require_size(file, limits.SOURCE_BYTES)
    source = named(Source(domain=domain, filename=file.name or "document"), title, collection)
    source.original = files.store(domain, "sources", file)
    return _save_and_read(source, by=by, summary=f"Added {source.name}")


def add_url(
    domain: Domain, *, url: str, title: str = "", collection: str = "", refresh_hours: int = 0, by: Visitor
) -> Job:
    """An address that is a source already is fetched again, and takes what is given here."""
    url = web_address(url)
    known = domain.sources.filter(url=url).first()
    source = known or Source(domain=domain, url=url, original=files.new_name(domain, "sources"))
    source.refresh_hours, source.state = refresh_hours or source.refresh_hours, Source.State.WAITING
    named(source, title or source.title, collection or source.collection)
    return _save_and_read(source, by=by, summary=f"Added {source.name}{' again' * bool(known)}")


def edit(
    source: Source,
    *,
    title: str,
    collection: str,
    text: str | None = None,
    refresh_hours: int | None = None,
    by: Visitor,
) -> Change | None:
    """`text` corrects what was read. The original stays, and `adopt` carries the correction over."""
    if refresh_hours is not None:
        source.refresh_hours = refresh_hours
    named(source, title, collection)
    if text is not None and text.strip().splitlines() != source.markdown.strip().splitlines():
        _require_text(text)
        corrected, read = "\n".join(storable(text).strip().splitlines()) + "\n", source.as_read
        source.uncorrected = None if corrected == read else read
        source.edits += 1
        _change_text(source, corrected)
        if source.state == Source.State.FAILED and not source.url:
            source.state, source.error = Source.State.READY, ""
    with history.record(source.domain, by=by, summary=f"Edited {source.name}") as change:
        change.save(source)
        if change.entry:
            queue_reindex(source.domain, by=by)
    return change.entry


def drop_set_aside(source: Source, *, by: Visitor) -> Change | None:
    source.set_aside = []
    with history.record(source.domain, by=by, summary=f"Dropped old corrections of {source.name}") as change:
        change.save(source)
    return change.entry


def refresh(source: Source, *, by: Visitor | None) -> Job:
    """Fetches a URL again, or reads a file again. Until that succeeds, the text it has keeps answering."""
    with source.domain.locked():
        Source.objects.filter(pk=source.pk).update(state=Source.State.WAITING)
        return jobs.queue(source.domain, Job.Kind.INDEX, by=by, source=source)


def refresh_pages(domain: Domain, which: Q | None = None, *, by: Visitor | None) -> None:
    """Fetches the domain's URLs again, in one job."""
    with domain.locked():
        if domain.sources.exclude(url="").filter(which or Q()).update(state=Source.State.WAITING):
            queue_reindex(domain, by=by)


def refresh_due() -> None:
    """A page that fails is tried again at its next time, not sooner."""
    now, due = timezone.now(), Q()
    for hours in filter(None, Source.Refresh.values):
        due |= Q(refresh_hours=hours) & (Q(tried_at=None) | Q(tried_at__lte=now - timedelta(hours=hours)))
    due &= ~Q(state=Source.State.WAITING) & ~Q(url="")
    for domain in Domain.objects.filter(pk__in=Source.objects.filter(due).values("domain"), deleted_at=None):
        refresh_pages(domain, due, by=None)


def delete(source: Source, *, by: Visitor) -> Change | None:
    with history.record(source.domain, by=by, summary=f"Deleted {source.name}") as change:
        change.delete(source)
        queue_reindex(source.domain, by=by)
    return change.entry


def queue_reindex(domain: Domain, *, by: Visitor | None) -> None:
    """Sees to it that every waiting source is read, and that the index follows."""
    jobs.queue(domain, Job.Kind.INDEX, by=by)


def adopt(source: Source, found: Extracted) -> bool:
    """Gives the row, without saving it, a text that was just read. Whether that differs from the last."""
    source.state, source.error, source.found_title = Source.State.READY, "", found.title
    source.tried_at = source.read_at = timezone.now()
    text = found.markdown
    if text == source.as_read:
        return False
    if source.uncorrected is not None:
        text, set_aside = revising.carry_over(source.uncorrected, source.markdown, text)
        source.set_aside = [*source.set_aside, *set_aside]
        source.uncorrected = None if text.split() == found.markdown.split() else found.markdown
    _change_text(source, found.markdown if source.uncorrected is None else text)
    return True


def still_waiting(source: Source) -> QuerySet[Source]:
    """Content that was replaced meanwhile has another name, and a job of its own."""
    return Source.objects.filter(pk=source.pk, state=Source.State.WAITING, original=source.original.name)


def mark_failed(sources: QuerySet[Source], error: str) -> int:
    return sources.update(state=Source.State.FAILED, error=error, tried_at=timezone.now())


def give_up(job: Job, error: str) -> None:
    """For a job that broke off: fails the source that it was reading, and leaves the others to a new job."""
    job.refresh_from_db(fields=["result"])
    pk = (job.result or {}).get("reading") or job.source_id or 0
    if mark_failed(job.domain.sources.filter(pk=pk, state=Source.State.WAITING), error):
        queue_reindex(job.domain, by=job.by)


def _change_text(source: Source, text: str) -> None:
    if source.markdown and text != source.markdown:
        source.previous, source.changed_at = source.markdown, timezone.now()
        earlier = (figures.Retired(*entry) for entry in source.retired)
        retired = islice(figures.retired(source.markdown, text, earlier), REMEMBERED_FIGURES)
        source.retired = [list(entry) for entry in retired]
    source.markdown = text


def _save_and_read(source: Source, *, by: Visitor, summary: str) -> Job:
    with history.record(source.domain, by=by, summary=summary) as change:
        change.save(source)
        return jobs.queue(source.domain, Job.Kind.INDEX, by=by, source=source, change=change.entry)


def named(source: Source, title: str, collection: str) -> Source:
    source.title, source.collection = title.strip(), collection.strip()
    require_valid(source, "title", "collection", "refresh_hours")
    return source


def _require_text(text: str) -> None:
    if not text.strip():
        raise Refused("The text is empty. Paste or type what the bot should know.", field="text")
    files.require_size(_as_file(text), limits.SOURCE_BYTES, field="text")


def _as_file(text: str) -> "ContentFile[bytes]":
    return ContentFile(storable(text).encode(), name=PASTED)


def web_address(typed: str) -> str:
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
