"""A training job: snapshot the corpus, watch the trainer, keep the bundle."""

import shutil
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from django.conf import settings

from engine.errors import BundleError, TrainingError
from engine.results import Json, Progress
from intents.models import Job
from intents.models.jobs import ACTIVE
from intents.selectors import versions
from intents.services import encoders, files, imports, jobs, training
from intents.worker import trainer

REPORT_SECONDS = 0.2  # also how soon Cancel is noticed


def run(attempt: jobs.Attempt) -> None:
    job = attempt.job
    imports.wait_for_earlier(attempt)
    attempt.report(Progress("Starting", 0.0))
    while not (snapshot := imports.snapshot(job.domain)):
        attempt.report(Progress("Waiting for an import", 0.0))
        time.sleep(REPORT_SECONDS)
    corpus, last_change = snapshot
    job.domain.refresh_from_db(fields=["training_options"])

    # The folder outlives a crash, for the retry to resume from.
    folder = settings.DATA / "training" / str(job.pk)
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
        order = trainer.Order(corpus, options, bundle, reuse, folder / "checkpoints")
        manifest = _watch(attempt, order)
    training.finish(attempt, corpus=corpus, last_change=last_change, bundle=bundle, manifest=manifest)


def tidy() -> None:
    """Removes the folders of trainings that are over, however they ended."""
    for folder in settings.DATA.glob("training/[0-9]*"):
        if not Job.objects.filter(pk=folder.name, state__in=ACTIVE).exists():
            shutil.rmtree(folder, ignore_errors=True)


def _watch(attempt: jobs.Attempt, order: trainer.Order) -> Json:
    latest, reported_at = Progress("Starting", 0.0), 0.0
    try:
        with trainer.start(order) as child:
            while True:
                match child.receive(REPORT_SECONDS):
                    case dict(manifest):
                        return manifest
                    case (_, "process-died"):
                        raise jobs.Died
                    case (str(message), str(code)):
                        raise TrainingError(message, code)
                    case Progress() as progress:
                        latest = Progress(progress.stage, progress.fraction)
                        if progress.note:
                            attempt.report(progress)
                if time.monotonic() - reported_at >= REPORT_SECONDS:
                    attempt.report(latest)
                    reported_at = time.monotonic()
    except (EOFError, ConnectionError):
        raise jobs.Died from None
