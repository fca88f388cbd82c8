"""A look at what an import would do. A worker makes it, and the author then imports or discards the files."""

from dataclasses import asdict
from pathlib import PurePath

from django.core.files.base import ContentFile
from django.db import transaction

from engine import documents, limits
from engine.corpus import Intent
from engine.documents import beside
from engine.errors import FormatError
from engine.formats import archive, collector
from engine.formats.receipt import ROLES, ColumnsError
from engine.results import Json, Progress
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Domain, Job
from intents.selectors import corpus
from intents.services import domain_zip, domains, gathering, incoming, jobs, merging, uploads

SAMPLE_INTENTS, SAMPLE_UTTERANCES = 8, 3
NAMES_SHOWN = 12
_NO_CORPUS = ("unknown-format", "not-text", "not-xlsx", "one-column", "empty")


def start(domain: Domain, *, files: uploads.Uploaded, by: Visitor, new_domain: bool = False) -> Job:
    upload, names = uploads.store(domain, files)
    arguments = {"files": names, "columns": {}, "new_domain": new_domain}
    return jobs.queue(domain, Job.Kind.PREVIEW, by=by, upload=upload, arguments=arguments)


def start_in_new_domain(*, files: uploads.Uploaded, by: Visitor) -> Job:
    """The domain is named after the folder or the first file, and goes again if the preview is discarded."""
    uploads.require_usable(files)
    name = (
        PurePath((files[0].name or "").partition("/")[0])
        .stem.replace("_", " ")
        .strip()[: limits.NAME_CHARACTERS]
    )
    return start(domains.create(name=name or "Imported bot", by=by), files=files, by=by, new_domain=True)


@collector.paused()
def run(attempt: jobs.Attempt) -> Json:
    domain = attempt.job.domain
    attempt.report(Progress("Reading", 0.1))
    try:
        found = incoming.read(attempt.job)
    except ColumnsError as error:
        # The table may be a document too.
        return {"question": str(error), "tables": [asdict(error.table)]} | _as_documents(attempt.job)
    except FormatError as error:
        if error.code in _NO_CORPUS and (offer := _as_documents(attempt.job)):
            return offer | {"why": str(error)}
        raise
    attempt.report(Progress("Comparing", 0.7))
    difference = merging.Difference(corpus.load(domain), found.corpus)
    added, removed = (
        found.compare_sections(domain, exact=False)[0],
        found.compare_sections(domain, exact=True)[1],
    )
    return found.to_json() | {
        "name": found.corpus.name if found.receipt.format == domain_zip.FORMAT else "",
        "language": found.settings.get("language"),
        "samples": [_sample(intent) for intent in found.corpus.intents[:SAMPLE_INTENTS]],
        "added": difference.added.counts() | added,
        "removed": difference.removed.counts() | removed,
        "removed_intents": difference.removed.intents[:NAMES_SHOWN],
    }


def tables(job: Job) -> list[Json]:
    """As last read, with the choices that were made since."""
    chosen = job.arguments["columns"]
    read = (job.result or {}).get("tables", [])
    return [table | {"columns": chosen.get(table["name"], table["columns"])} for table in read]


def choose(job: Job, *, table: str, column: int | None, value: str) -> None:
    """Sets a column's role, or with no column whether there is a header, and reads the files again."""
    with job.domain.locked():
        _require_open(job)
        columns = next((found["columns"] for found in tables(job) if found["name"] == table), None)
        if columns is not None and column is None:
            columns["header"] = value == "true"
        elif columns is not None and column in range(len(columns["roles"])) and value in ROLES:
            columns["roles"][column] = value
        else:
            raise Refused("There is no such column. Reload the page.")
        job.arguments["columns"][table] = columns
        job.state, job.stage, job.progress, job.error, job.log = Job.State.QUEUED, "", 0.0, "", ""
        job.save()
        jobs.send(job)


def accept(job: Job, *, replace: bool, by: Visitor) -> Job:
    """The import, or the job that adds the files as documents. A second click gets the same one."""
    with job.domain.locked():
        job.refresh_from_db(fields=["arguments"])
        if "import" in job.arguments:
            return job.domain.jobs.get(pk=job.arguments["import"])
        _require_open(job)
        result = job.result or {}
        if job.state != Job.State.DONE or ("question" in result and "documents" not in result):
            raise Conflict("The preview is not ready. Wait for it, or choose the columns.", "not-ready")
        if "documents" in result:
            return _add_as_documents(job, by=by)
        if job.arguments["new_domain"] and result["name"]:
            domains.update(job.domain, by=by, name=result["name"])
        arguments = job.arguments | {"replace": replace}
        started = jobs.queue(job.domain, Job.Kind.IMPORT, by=by, upload=job.upload.name, arguments=arguments)
        Job.objects.filter(pk=job.pk).update(
            upload="", result=None, arguments=job.arguments | {"import": started.pk}
        )
        return started


@transaction.atomic
def discard(job: Job, *, by: Visitor) -> bool:
    """True if the domain went too, having been made for these files alone."""
    jobs.cancel(job)
    domain = job.domain
    unused = not (domain.changes.exists() or domain.jobs.exclude(pk=job.pk).exists())
    if gone := bool(job.arguments["new_domain"] and unused and job.by_id == by.pk):
        domain.delete()
    return gone


def _as_documents(job: Job) -> Json:
    """The offer to add the files as documents. Empty if none is prose."""
    paths = (path for name, data in uploads.read(job) for path in archive.paths(data, name) or [name])
    names = archive.without_parent(path for path in paths if path.lower().endswith(documents.SUFFIXES))
    if not any(name.lower().endswith(beside.PROSE) for name in names):
        return {}
    return {"documents": len(names), "document_names": list(names.values())[:NAMES_SHOWN]}


def _add_as_documents(job: Job, *, by: Visitor) -> Job:
    dropped = dict(uploads.read(job))
    readable = (name for name in dropped if name.lower().endswith((*documents.SUFFIXES, ".zip")))
    given = [ContentFile(dropped[path], name=name) for path, name in archive.without_parent(readable).items()]
    started = gathering.add_files(job.domain, uploads=given, by=by)
    Job.objects.filter(pk=job.pk).update(arguments=job.arguments | {"import": started.pk})
    transaction.on_commit(lambda: uploads.drop(job))
    return started


def _require_open(job: Job) -> None:
    job.refresh_from_db(fields=["upload", "arguments", "state", "result", "attempts"])
    if not job.upload:
        raise Conflict("This preview is closed. Drop the files again.", "preview-closed")


def _sample(intent: Intent) -> Json:
    return {
        "name": intent.name,
        "count": len(intent.utterances),
        "utterances": [
            {"text": one.text, "spans": [[span.start, span.end, span.slot] for span in one.spans]}
            for one in intent.utterances[:SAMPLE_UTTERANCES]
        ],
        "reply": next((reply.text for reply in intent.replies), ""),
    }
