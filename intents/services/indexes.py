"""Keeps each domain's stored index in step with its sources, and serves it."""

import hashlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from django.core.files.storage import default_storage

from engine.errors import BundleError, EngineError
from intents import statements
from intents.models import Domain, SourceIndex
from intents.selectors import corpus
from intents.services import encoders, files, loaded, sources

if TYPE_CHECKING:
    from engine.encoder import Encoder
    from engine.retrieval import Index

_ENCODER_NOTE = "encoder.txt"  # in an index's archive: the name of its encoder's archive


def rebuild(domain: Domain) -> None:
    """Builds outside the lock, and again if the sources moved on meanwhile, so an older build never wins."""
    stored = SourceIndex.objects.filter(domain=domain)
    domain.refresh_from_db(fields=["training_options"])
    if domain.pretrained:
        with suppress(EngineError):  # Settings shows why. A changed policy must reach the bot all the same.
            encoders.provide()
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
    row = statements.fetch("SELECT archive FROM intents_sourceindex WHERE domain_id = %s", domain.pk)
    return row[0] if row else ""


def load(domain: Domain) -> "Index | None":
    archive = archive_of(domain)
    try:
        return loaded.get(archive, _load) if archive else None
    except BundleError as error:
        if archive != archive_of(domain):  # a worker replaced it just now
            return load(domain)
        repair(domain, archive)
        message = "The index of the documents is damaged, and is being rebuilt. Try again in a moment."
        raise BundleError(message, "index-damaged") from error


def copy_into(domain: Domain, bundle: Path) -> None:
    """Gives an unpacked bundle the domain's index as it is now, with its corrections and its encoder."""
    from engine import manifest

    if not (index := load(domain)):
        return
    with manifest.rewriting(bundle) as (folder, parts):
        index.save(folder / "index")
        parts["index"] = {}
        if index.encoder:
            manifest.add_encoder(folder, parts, "index", index.encoder)


def _load(archive: str) -> "Index":
    from engine.retrieval import Index

    with files.unpacked(archive) as folder:
        note = folder / _ENCODER_NOTE
        return Index.load(folder, _encoder(note.read_text() if note.exists() else ""))


def _encoder(archive: str) -> "Encoder | None":
    return encoders.load(archive) if archive else None


def _encoder_archive(domain: Domain) -> str:
    return encoders.stored().archive if domain.pretrained else ""


def _fingerprint(domain: Domain) -> str:
    domain.refresh_from_db(fields=["language", "training_options"])
    inputs = (
        domain.language,
        list(domain.sources.values_list("pk", "version", "state")),
        list(domain.corrections.values_list("pk", "version")),
        _encoder_archive(domain),
    )
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


def _build(domain: Domain) -> str:
    from engine.retrieval import Index

    documents = corpus.documents(domain)
    if not documents:
        return ""
    encoder = _encoder_archive(domain)
    index = Index.build(
        documents, language=domain.language, encoder=_encoder(encoder), corrections=corpus.corrections(domain)
    )
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "index")
        index.save(folder)
        (folder / _ENCODER_NOTE).write_text(encoder)
        return files.store_folder(domain, "indexes", folder)
