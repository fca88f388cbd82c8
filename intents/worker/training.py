"""A training job: snapshot the corpus, watch the trainer, keep the bundle."""

import shutil
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from django.conf import settings

from engine.errors import BundleError
from engine.results import Progress
from intents.models import Job
from intents.models.jobs import ACTIVE
from intents.selectors import versions
from intents.services import encoders, files, imports, jobs, training
from intents.worker import watching


def run(attempt: jobs.Attempt) -> None:
    job = attempt.job
    imports.wait_for_earlier(attempt)
    attempt.report(Progress("Starting", 0.0))
    while not (snapshot := imports.snapshot(job.domain)):
        attempt.report(Progress("Waiting for an import", 0.0))
        time.sleep(watching.REPORT_SECONDS)
    corpus, last_change = snapshot
    job.domain.refresh_from_db(fields=["training_options"])

    # The folder outlives a crash, for the retry to resume from.
    folder = _folder(job)
    folder.mkdir(parents=True, exist_ok=True)
    bundle = folder / f"bundle-{job.attempts}"
    with ExitStack() as stack:
        reuse: Path | None = None
        if newest := versions.newest(job.domain):
            with suppress(BundleError):  # training afresh is the repair
                reuse = stack.enter_context(files.unpacked(newest.bundle.name or ""))
        options = job.domain.training_options | job.arguments
        if job.domain.pretrained:
            attempt.report(Progress("Fetching the pretrained model", 0.0))
            options["pretrained"] = str(stack.enter_context(files.unpacked(encoders.provide())))
        manifest = watching.run(
            attempt,
            "intents.worker.trainer:train",
            corpus=corpus,
            options=options,
            out=bundle,
            reuse=reuse,
            checkpoints=folder / "checkpoints",
        )
    training.finish(attempt, corpus=corpus, last_change=last_change, bundle=bundle, manifest=manifest)


def _folder(job: Job) -> Path:
    return settings.DATA / "training" / str(job.pk)


def discard(job: Job) -> None:
    shutil.rmtree(_folder(job), ignore_errors=True)


def tidy() -> None:
    """Removes the folders of trainings that are over, however they ended."""
    for folder in settings.DATA.glob("training/[0-9]*"):
        if not Job.objects.filter(pk=folder.name, state__in=ACTIVE).exists():
            shutil.rmtree(folder, ignore_errors=True)
