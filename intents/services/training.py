import logging
from pathlib import Path

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Max
from django.template.defaultfilters import pluralize
from django.utils import timezone

from engine.results import Json
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Domain, Job, ModelVersion, Reply
from intents.selectors import versions
from intents.selectors.jobs import active
from intents.services import bundles, files, jobs, trials

logger = logging.getLogger(__name__)

KEPT_VERSIONS = 20  # the newest; the live one and the one to roll back to come on top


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
        # Beforehand, since `_prune` would hold the lock for as long as their failures take to delete.
        trials.forget(domain.trials.filter(version__in=_surplus(domain, KEPT_VERSIONS - 1)))
        with domain.locked():
            version.number = domain.versions.aggregate(last=Max("number", default=0))["last"] + 1
            version.live = version.number == 1
            version.published_at = timezone.now() if version.live else None
            version.save()
            trials.follow_training(version, versions.yardstick(version), by=attempt.job.by)
            _prune(domain)
            attempt.finish({"version": version.number, "notes": manifest["notes"]})
    except jobs.Stopped:
        _delete_files(version)
        raise


def publish(version: ModelVersion, *, by: Visitor, accepting: int | None = None) -> Json | None:
    """Answers with what it fixed and broke against the version that was live, if that is known.

    With `accepting`, it is only published once it is known to break no more tests than that.
    """
    domain = version.domain
    bundles.load(version)  # one that cannot answer must not replace one that can
    live = versions.live(domain)
    comparison, job, _ = trials.standing(domain, version, live, retry=True)
    if live == version:
        return comparison.to_json() if comparison else None
    if accepting is not None and live and job:
        message = f"{version} has not been through today’s tests yet, so it is not published. They run now."
        raise Conflict(message, "not-tested")
    if accepting is not None and comparison and (broke := comparison.broke) > accepting:
        message = (
            f"{version} breaks {broke:,} test{pluralize(broke)} that {live} passes, so it is not published."
        )
        raise Conflict(message, "broke-tests")
    with domain.locked():
        if accepting is not None and versions.live(domain) not in (live, version):
            raise Conflict("Another version went live just now. Compare with that one first.", "not-tested")
        _make_live(version, published_at=timezone.now())
    logger.info("%r made %s of %s live.", str(by), version, domain.slug)
    return comparison.to_json() if comparison else None


def roll_back(version: ModelVersion | None, *, by: Visitor) -> None:
    """To the one that was live before, whatever the tests say. The next rollback goes further back."""
    if version is None:
        raise Conflict("No other version has been live, so there is none to go back to.", "no-rollback")
    domain = version.domain
    bundles.load(version)
    with domain.locked():
        if versions.before_live(domain) != version:
            raise Conflict(
                "Another version went live meanwhile. Reload the page to see which.", "no-rollback"
            )
        domain.versions.filter(live=True).update(published_at=None)
        _make_live(version)
    logger.info("%r rolled %s back to %s.", str(by), domain.slug, version)


def _make_live(version: ModelVersion, **fields: object) -> None:
    version.domain.versions.filter(live=True).update(live=False)
    if not version.domain.versions.filter(pk=version.pk).update(live=True, **fields):
        raise Conflict(f"{version} was pruned just now. Publish a newer version.", "pruned")
    version.refresh_from_db(fields=["live", "published_at"])


def _surplus(domain: Domain, kept: int) -> list[ModelVersion]:
    spared = versions.before_live(domain)
    older = domain.versions.defer("manifest")[kept:]
    return [version for version in older if not version.live and version != spared]


def _prune(domain: Domain) -> None:
    doomed = _surplus(domain, KEPT_VERSIONS)
    domain.versions.filter(pk__in=[version.pk for version in doomed]).delete()
    transaction.on_commit(lambda: _delete_files(*doomed), robust=True)


def _delete_files(*unwanted: ModelVersion) -> None:
    for version in unwanted:
        version.corpus.delete(save=False)
        version.bundle.delete(save=False)
