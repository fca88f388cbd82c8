"""Keeps each domain's stored index in step with its sources."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.storage import default_storage

from intents.models import Domain, SourceIndex
from intents.selectors import corpus
from intents.services import files, sources


def rebuild(domain: Domain) -> None:
    """Builds outside the lock, and again if the sources moved on meanwhile, so an older build never wins."""
    stored = SourceIndex.objects.filter(domain=domain)
    while not stored.filter(fingerprint=(fingerprint := _fingerprint(domain))).exists():
        archive = _build(domain)
        with domain.locked():
            current = _fingerprint(domain) == fingerprint
            unused = stored.values_list("archive", flat=True).first() if current else archive
            if current:
                SourceIndex(domain=domain, fingerprint=fingerprint, archive=archive).save()
        if unused:
            default_storage.delete(unused)


def repair(domain: Domain, archive: str) -> None:
    """Has a worker replace an archive that does not load."""
    if (
        SourceIndex.objects.filter(domain=domain, archive=archive)
        .exclude(fingerprint="")
        .update(fingerprint="")
    ):
        sources.queue_reindex(domain, by=None)


def archive_of(domain: Domain) -> str:
    """Empty if the domain has no readable source."""
    return SourceIndex.objects.filter(domain=domain).values_list("archive", flat=True).first() or ""


def _fingerprint(domain: Domain) -> str:
    domain.refresh_from_db(fields=["language"])
    inputs = domain.language, list(domain.sources.values_list("pk", "version", "state"))
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


def _build(domain: Domain) -> str:
    from engine.retrieval import Index

    documents = corpus.documents(domain)
    if not documents:
        return ""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "index")
        Index.build(documents, language=domain.language).save(folder)
        return files.store_folder(domain, "indexes", folder)
