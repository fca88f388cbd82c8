"""The files that a domain can be downloaded as."""

from typing import NamedTuple

from django.core.cache import cache
from django.utils.http import content_disposition_header

from engine.formats.writers import WRITERS
from intents.errors import Refused
from intents.models import Domain
from intents.selectors import corpus, findings
from intents.services import domain_zip, imports

# Above this, finding out what a format leaves out takes long enough that it waits to be asked for.
QUICK_UTTERANCES = 20_000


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
    return Download(imports.export(domain, format), headers)


def offers(domain: Domain, *, patient: bool, importing: bool) -> list[Offer]:
    """One for each corpus format."""
    key = f"losses:{domain.pk}:{findings.revision(domain)}"
    losses: dict[str, list[str]] = cache.get(key, {})
    if not (losses or importing) and (patient or corpus.is_within(domain, QUICK_UTTERANCES)):
        whole = corpus.load(domain)
        losses = {name: writer.losses(whole) for name, writer in WRITERS.items()}
        cache.set(key, losses, timeout=3600)
    return [Offer(name, w.label, _filename(domain, name), losses.get(name)) for name, w in WRITERS.items()]


def _filename(domain: Domain, format: str) -> str:
    if format == domain_zip.FORMAT:
        return f"{domain.slug}.zip"
    return f"{format if format == imports.NATIVE else domain.slug}{WRITERS[format].suffix}"
