"""A training job: snapshot the corpus, watch the trainer, keep the bundle."""

import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

from django.conf import settings

from engine.errors import BundleError, EngineError
from engine.results import Json, Progress
from intents.models import Job
from intents.models.jobs import ACTIVE
from intents.selectors import versions
from intents.services import bundles, encoders, files, jobs, training
from intents.worker import snapshots, watching


def run(attempt: jobs.Attempt) -> None:
    job = attempt.job
    corpus, last_change = snapshots.take(attempt)
    _repair_live(attempt)
    with ExitStack() as stack:
        reuse: Path | None = None
        if newest := versions.newest(job.domain):
            with suppress(BundleError):  # training afresh is the repair
                reuse = stack.enter_context(files.unpacked(newest.bundle.name or ""))
        options = job.domain.training_options | job.arguments
        bundle, manifest = _train(attempt, "new", corpus, options, reuse)
    training.finish(attempt, corpus=corpus, last_change=last_change, bundle=bundle, manifest=manifest)


def _repair_live(attempt: jobs.Attempt) -> None:
    """From the corpus that it was trained on, so that nothing goes live which nobody published."""
    live = versions.live(attempt.job.domain)
    if live is None or not live.corpus or bundles.is_whole(live):
        return
    attempt.report(Progress("Repairing", 0.0, f"The files of {live} are damaged, so it is trained again."))
    try:
        with live.corpus.open() as corpus:
            bundles.replace(live, *_train(attempt, "repaired", corpus.read(), live.options, None))
    except (FileNotFoundError, EngineError):
        attempt.report(Progress("Repairing", 0.0, f"{live} cannot be repaired. Publish the new version."))


def _train(
    attempt: jobs.Attempt, name: str, corpus: bytes, options: Json, reuse: Path | None
) -> tuple[Path, Json]:
    """The bundle and its manifest."""
    folder = _folder(attempt.job) / name  # it outlives a crash, for the retry to resume from
    folder.mkdir(parents=True, exist_ok=True)
    bundle = folder / f"bundle-{attempt.job.attempts}"
    with ExitStack() as stack:
        if options.get("pretrained"):
            attempt.report(Progress("Fetching the pretrained model", 0.0))
            options = options | {"pretrained": str(stack.enter_context(files.unpacked(encoders.provide())))}
        return bundle, watching.run(
            attempt,
            "intents.worker.trainer:train",
            corpus=corpus,
            options=options,
            out=bundle,
            reuse=reuse,
            checkpoints=folder / "checkpoints",
        )


def _folder(job: Job) -> Path:
    return settings.DATA / "training" / str(job.pk)


def discard(job: Job) -> None:
    shutil.rmtree(_folder(job), ignore_errors=True)


def tidy() -> None:
    """Removes the folders of trainings that are over, however they ended."""
    for folder in settings.DATA.glob("training/[0-9]*"):
        if not Job.objects.filter(pk=folder.name, state__in=ACTIVE).exists():
            shutil.rmtree(folder, ignore_errors=True)
