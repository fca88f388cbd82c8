"""A domain as a file: to download, and for the worker to train from."""

import time
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Max
from django.utils.http import content_disposition_header

from engine.corpus import Corpus
from engine.formats import nlg_intents
from engine.formats.writers import WRITERS
from intents import transactions
from intents.errors import Conflict, Refused
from intents.models import Domain, Job
from intents.selectors import corpus, findings
from intents.selectors.jobs import active, busy_changes
from intents.services import domain_zip, imports

# Above this, finding out what a format leaves out takes long enough that it waits to be asked for.
QUICK_UTTERANCES = 20_000
WAIT_SECONDS = 20  # for an import or a large edit
_POLL_SECONDS = 0.1


class Download(NamedTuple):
    data: bytes
    headers: dict[str, str]


class Offer(NamedTuple):
    name: str
    label: str
    filename: str
    losses: list[str] | None  # None: not worked out


def download(domain: Domain, format: str) -> Download:
    if format not in (known := [*WRITERS, domain_zip.FORMAT]):
        raise Refused(f"There is no format “{format}”. Use one of: {', '.join(known)}.", field="format")
    media_type = "application/zip" if format == domain_zip.FORMAT else WRITERS[format].media_type
    disposition = content_disposition_header(as_attachment=True, filename=_filename(domain, format))
    headers = {"Content-Type": media_type, "Content-Disposition": disposition or ""}
    return Download(export(domain, format), headers)


def offers(domain: Domain, *, patient: bool, importing: bool) -> list[Offer]:
    """One for each corpus format."""
    key = f"losses:{domain.pk}:{findings.revision(domain)}"
    losses: dict[str, list[str]] = cache.get(key, {})
    if not (losses or importing) and (patient or corpus.is_within(domain, QUICK_UTTERANCES)):
        whole = corpus.load(domain)
        losses = {name: writer.losses(whole) for name, writer in WRITERS.items()}
        cache.set(key, losses, timeout=3600)
    return [Offer(name, w.label, _filename(domain, name), losses.get(name)) for name, w in WRITERS.items()]


def export(domain: Domain, format: str = imports.NATIVE) -> bytes:
    """Once every import that was asked for is over."""
    deadline = time.monotonic() + WAIT_SECONDS
    while active(domain, Job.Kind.IMPORT).exists() or not (taken := _at_one_moment(domain)):
        if time.monotonic() > deadline:
            raise Conflict(
                "An import or a large edit is still running. Export again once it is done.", "import-running"
            )
        time.sleep(_POLL_SECONDS)
    if format == domain_zip.FORMAT:
        return domain_zip.write(domain, taken[0])
    return WRITERS[format].write(taken[0])


def snapshot(domain: Domain) -> tuple[bytes, int] | None:
    """`nlg_intents.json` as of one moment, and the id of the newest change in it. None in mid-change."""
    taken = _at_one_moment(domain)
    return (nlg_intents.write(taken[0]), taken[1]) if taken else None


def _at_one_moment(domain: Domain) -> tuple[Corpus, int] | None:
    with transactions.one_moment():
        if busy_changes(domain).exists():
            return None
        domain.refresh_from_db()
        return corpus.load(domain), domain.changes.aggregate(last=Max("pk", default=0))["last"]


def _filename(domain: Domain, format: str) -> str:
    if format == domain_zip.FORMAT:
        return f"{domain.slug}.zip"
    return f"{format if format == imports.NATIVE else domain.slug}{WRITERS[format].suffix}"
