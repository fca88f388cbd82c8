"""The files of one import, stored end to end as its job's upload until a worker has read them."""

import shutil
from collections.abc import Sequence
from datetime import timedelta
from tempfile import TemporaryFile
from typing import Any

from django.core.files import File
from django.utils import timezone

from engine import limits
from intents.errors import Refused
from intents.models import Domain, Job
from intents.models.fields import storable
from intents.models.jobs import ACTIVE
from intents.services import files

PREVIEW_LIFE = timedelta(days=1)
LONGEST_PATH = 500

Uploaded = Sequence["File[Any]"]


def in_folders(uploaded: Uploaded, paths: str) -> Uploaded:
    """An upload's name has no folder, so a page sends the files' paths beside them, one a line."""
    named = storable(paths).splitlines()
    if len(named) != len(uploaded):
        return uploaded
    return [File(file, path[-LONGEST_PATH:]) for file, path in zip(uploaded, named, strict=True)]


def store(domain: Domain, uploaded: Uploaded) -> tuple[str, list[tuple[str, int]]]:
    """The stored name, and each file's name and size, for the job's arguments."""
    require_usable(uploaded)
    with TemporaryFile() as joined:
        for file in uploaded:
            file.seek(0)
            shutil.copyfileobj(file, joined)
        stored = files.store(domain, "uploads", File(joined))
    return stored, [(file.name or "corpus", file.size) for file in uploaded]


def require_usable(uploaded: Uploaded) -> None:
    if not uploaded:
        raise Refused("Choose a file to import.", field="file")
    files.require_size(max(uploaded, key=lambda file: file.size), limits.CORPUS_BYTES)
    if sum(file.size for file in uploaded) > limits.CORPUS_BYTES:
        limit = limits.CORPUS_BYTES // limits.MB
        message = f"Together the files are over the limit of {limit} MB. Import a few at a time."
        raise Refused(message, "too-large", field="file")


def read(job: Job) -> list[tuple[str, bytes]]:
    with job.upload.open() as joined:
        return [(name, joined.read(size)) for name, size in job.arguments["files"]]


def drop(job: Job) -> None:
    if Job.objects.filter(pk=job.pk).exclude(upload="").update(upload=""):
        job.upload.delete(save=False)


def drop_forgotten() -> None:
    """Of previews that were neither imported nor discarded."""
    old = Job.objects.filter(kind=Job.Kind.PREVIEW, finished_at__lt=timezone.now() - PREVIEW_LIFE)
    for job in old.exclude(upload="").exclude(state__in=ACTIVE).only("upload"):
        drop(job)
