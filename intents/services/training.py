import logging
from pathlib import Path

from django.core.files.base import ContentFile
from django.db.models import Max

from engine.results import Json
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Domain, Job, ModelVersion, Reply
from intents.selectors.jobs import active
from intents.services import files, jobs

logger = logging.getLogger(__name__)


def start(domain: Domain, *, by: Visitor, everything: bool = False) -> Job:
    """While a training is active, that job. `everything` also trains the parts that have not changed."""
    with domain.locked():
        if job := active(domain, Job.Kind.TRAIN).first():
            return job
        if not (
            domain.utterances.filter(intent__isnull=False, test_only=False).exists()
            or Reply.objects.filter(intent__domain=domain).exists()
            or active(domain, Job.Kind.IMPORT).exists()
        ):
            raise Refused(
                "There is nothing to train on yet. Add an intent with a few things people say to it.",
                "nothing-to-train",
            )
        return jobs.queue(domain, Job.Kind.TRAIN, by=by, arguments={"retrain_everything": everything})


def finish(attempt: jobs.Attempt, *, corpus: bytes, last_change: int, bundle: Path, manifest: Json) -> None:
    """Makes the next version and ends the job in one step, so a cancelled job never leaves a version."""
    domain = attempt.job.domain
    version = ModelVersion(
        domain=domain,
        by=attempt.job.by,
        last_change=last_change,
        options=domain.training_options,
        manifest=manifest,
        corpus=files.store(domain, "corpora", ContentFile(corpus), ".json"),
        bundle=files.store_folder(domain, "bundles", bundle),
    )
    try:
        with domain.locked():
            version.number = domain.versions.aggregate(last=Max("number", default=0))["last"] + 1
            version.live = version.number == 1
            version.save()
            attempt.finish({"version": version.number, "notes": manifest["notes"]})
    except jobs.Stopped:
        version.corpus.delete(save=False)
        version.bundle.delete(save=False)
        raise


def publish(version: ModelVersion, *, by: Visitor) -> None:
    with version.domain.locked():
        version.domain.versions.filter(live=True).update(live=False)
        version.live = True
        version.save(update_fields=["live"])
    logger.info("%r made %s of %s live.", str(by), version, version.domain.slug)
