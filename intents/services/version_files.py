"""What can be done with a version's files: take its bundle away, or bring its corpus back."""

import zipfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import orjson
from django.core.files.base import ContentFile
from django.db import transaction

from engine import manifest, outline
from engine.corpus import Behaviour, Corpus, Utterance
from engine.formats import nlg_intents
from intents.access import Visitor
from intents.models import Job, ModelVersion
from intents.selectors import renames, snapshots, tests
from intents.services import bundles, files, imports, indexes


def pack(version: ModelVersion) -> tuple[IO[bytes], str]:
    """A zip and its name. It answers as the studio does now: with today's documents and settings."""
    domain = version.domain
    name = f"{domain.slug}-{version}"
    bundles.load(version)  # checks the files, whose checksums are about to be made afresh
    packed = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with files.unpacked(version.bundle.name or "") as bundle:
        _set_behaviour(bundle, domain.behaviour)
        indexes.copy_into(domain, bundle)
        with zipfile.ZipFile(packed, "w") as archive:
            for path in sorted(bundle.rglob("*")):
                archive.write(path, name / path.relative_to(bundle))
    packed.seek(0)
    return packed, f"{name}.zip"


def restore(version: ModelVersion, *, by: Visitor) -> Job:
    """A replacing import, so one change. Today's tests and settings stay: neither is trained on."""
    domain, renamed = version.domain, renames.since(version)
    corpus = replace(_with_todays_tests(version, renamed), behaviour=domain.behaviour)
    file = ContentFile(nlg_intents.write(corpus), name=f"the corpus of {version}")
    with transaction.atomic():
        job = imports.start(domain, file=file, replace=True, by=by)
        job.arguments["renamed"] = renamed._asdict()
        job.save(update_fields=["arguments"])
    return job


def _set_behaviour(bundle: Path, behaviour: Behaviour) -> None:
    with manifest.rewriting(bundle) as (folder, _):
        corpus = replace(outline.read_corpus(folder / "outline"), behaviour=behaviour)
        (folder / "outline" / "corpus.json").write_bytes(orjson.dumps(corpus))


def _with_todays_tests(version: ModelVersion, renamed: renames.Renames) -> Corpus:
    """Under the version's names, and with only the tags and intents that it has."""
    corpus, intents = snapshots.corpus(version), dict(renamed.intents)
    slots = {(intent, now): then for intent, now, then in renamed.slots}
    declared = {one.name: {slot.name for slot in one.slots} for one in corpus.intents}
    today: dict[str | None, list[Utterance]] = defaultdict(list)
    for intent, one in map(tests.labelled, tests.utterances(version.domain)):
        owner, previous = (name and intents.get(name, name) for name in (intent, one.previous_intent))
        if owner is None or owner in declared:
            spans = (replace(s, slot=slots.get((intent or "", s.slot), s.slot)) for s in one.spans)
            kept = tuple(span for span in spans if owner and span.slot in declared[owner])
            today[owner].append(
                Utterance(one.text, kept, previous if previous in declared else None, test_only=True)
            )
    tested = {one.text for owned in today.values() for one in owned}

    def joined(intent: str | None, then: tuple[Utterance, ...]) -> tuple[Utterance, ...]:
        """Today's word on a test wins, so what has become one is not trained on again."""
        return (*(one for one in then if one.text not in tested), *today[intent])

    return replace(
        corpus,
        intents=tuple(replace(one, utterances=joined(one.name, one.utterances)) for one in corpus.intents),
        out_of_scope=joined(None, corpus.out_of_scope),
    )
