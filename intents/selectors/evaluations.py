"""A domain's evaluations, seen through its intents and utterances as they are now."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from intents.models import Dismissal, Domain, Doubt, Evaluation, Intent, Job, Utterance
from intents.models.evaluations import OUT_OF_SCOPE
from intents.selectors import jobs, versions


def newest(domain: Domain) -> Evaluation | None:
    return _finished(domain).first()


def newest_comparison(domain: Domain) -> Evaluation | None:
    return _finished(domain).filter(compared=True).first()


def _finished(domain: Domain) -> QuerySet[Evaluation]:
    """An evaluation gets its summary once all of its rows are stored."""
    return domain.evaluations.exclude(summary={})


def unfinished_job(domain: Domain) -> Job | None:
    """The latest, if it is active or has failed."""
    job = jobs.latest(domain, Job.Kind.EVALUATE)
    return job if job and (job.active or job.state == Job.State.FAILED) else None


def scores(evaluation: Evaluation) -> QuerySet[Any]:
    """The weakest first, each with its intent's `name`. Those of deleted intents are left out."""
    return evaluation.scores.annotate(name=_name("intent")).exclude(name=None)


def changed(evaluation: Evaluation) -> QuerySet[Any]:
    """The scores of the intents that were edited or clearly changed; the weakest of them first."""
    return scores(evaluation).filter(Q(progress__edited=True) | Q(progress__verdict__in=["better", "worse"]))


def doubts(evaluation: Evaluation) -> QuerySet[Any]:
    """Each with both intents' names, whether it is still `standing` as it was, and whether it was `kept`."""
    unchanged = Utterance.objects.alias(
        home=Coalesce("intent", OUT_OF_SCOPE, output_field=Intent._meta.pk)
    ).filter(pk=OuterRef("utterance"), text=OuterRef("text"), home=OuterRef("intent"), test_only=False)
    return evaluation.doubts.annotate(
        intent_name=_name("intent"),
        taken_for_name=_name("taken_for"),
        standing=Exists(unchanged),
        kept=Exists(Dismissal.objects.filter(domain=evaluation.domain_id, key=OuterRef("key"))),
    )


def mistakes(evaluation: Evaluation) -> QuerySet[Any]:
    return doubts(evaluation).exclude(kind=Doubt.Kind.ODD)


def undecided(evaluation: Evaluation, kind: str) -> QuerySet[Any]:
    return doubts(evaluation).filter(kind=kind, standing=True, kept=False)


def confusions(evaluation: Evaluation) -> dict[tuple[int, int], int]:
    """How often each intent was taken for each other one."""
    wrong = evaluation.doubts.filter(taken_for__isnull=False).exclude(intent=OUT_OF_SCOPE)
    counted = wrong.order_by("intent", "taken_for").values_list("intent", "taken_for").annotate(Count("pk"))
    return {(own, other): count for own, other, count in counted}


def threshold(evaluation: Evaluation) -> float:
    """The author's choice, or the live version's own, or else what a training would choose."""
    if (chosen := evaluation.domain.intent_threshold) is not None:
        return chosen
    live = versions.live(evaluation.domain)
    trained = live.manifest.get("parts", {}).get("parser", {}).get("scores", {}) if live else {}
    return trained.get("threshold", evaluation.summary["threshold"])


def _name(field: str) -> Subquery:
    return Subquery(Intent.objects.filter(pk=OuterRef(field)).values("name"))
