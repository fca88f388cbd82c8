"""Starts evaluations, and keeps what they find."""

import hashlib
from collections.abc import Iterator, Mapping

from engine.results import Json
from intents import tables, transactions
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import AnswerSheet, Domain, Doubt, Evaluation, IntentScore, Job, Reply
from intents.models.evaluations import OUT_OF_SCOPE
from intents.selectors import evaluations
from intents.selectors.jobs import active
from intents.services import answer_sheets, jobs

_KEPT_AS_ROWS = ("per_intent", "confusions", "mistakes", "odd", "words", "answers")


def start(domain: Domain, *, by: Visitor, compare: bool = False) -> Job:
    """While one is active that does all that is asked, that job. A comparison is an evaluation too."""
    with domain.locked():
        if job := active(domain, Job.Kind.EVALUATE).first():
            if compare and not job.arguments["compare"]:
                raise Conflict("An evaluation is under way. Wait for it, or cancel it.", "evaluating")
            return job
        if not (
            domain.utterances.filter(intent__isnull=False, test_only=False).exists()
            or Reply.objects.filter(intent__domain=domain).exists()
            or active(domain, Job.Kind.IMPORT).exists()
            or (compare and domain.sources.exists())
        ):
            message = "There is nothing to evaluate yet. Add some intents, with things people say to each."
            raise Refused(message, "nothing-to-evaluate")
        return jobs.queue(domain, Job.Kind.EVALUATE, by=by, arguments={"compare": compare})


def finish(
    attempt: jobs.Attempt,
    found: Json,
    *,
    intents: Mapping[str, int],
    last_change: int,
    start: AnswerSheet | None,
) -> None:
    """The report comes to count as the job ends, in one step, so a cancelled job leaves the earlier one."""
    domain, compared = attempt.job.domain, attempt.job.arguments["compare"]
    progress = dict(found["progress"] or {})
    changes = progress.pop("per_intent", {})
    sheet = answer_sheets.made(domain, found["answers"], intents)
    attempt.update(stage="Saving")
    evaluation = domain.evaluations.create(
        last_change=last_change, compared=compared, since=start.at if start and progress else None
    )
    tables.insert_all(IntentScore, list(_scores(evaluation, found, intents, changes)))
    tables.insert_all(Doubt, list(_doubts(evaluation, found, intents)))
    evaluation.summary = {key: found[key] for key in found if key not in _KEPT_AS_ROWS} | {
        "progress": progress
    }
    with domain.locked():
        answer_sheets.keep(sheet, start if progress else None)
        evaluation.save()
        attempt.finish({"intent": found["intent"], "slot_f1": found["slot_f1"]})
    _drop_earlier(evaluation)


def _drop_earlier(evaluation: Evaluation) -> None:
    """Of the newest comparison, the summary stays."""
    earlier = evaluation.domain.evaluations.filter(pk__lt=evaluation.pk)
    for model in (Doubt, IntentScore):
        transactions.erase(model.objects.filter(evaluation__in=earlier))
    comparison = evaluations.newest_comparison(evaluation.domain)
    earlier.exclude(pk=comparison.pk if comparison else 0).delete()


def _scores(
    evaluation: Evaluation, found: Json, intents: Mapping[str, int], changes: Json
) -> Iterator[tables.Values]:
    for name, measures in found["per_intent"].items():
        if intent := intents.get(name):
            words = found["words"].get(name)
            yield {
                "evaluation_id": evaluation.pk,
                "intent": intent,
                "progress": changes.get(name),
                "words": words,
                "leans": bool(words and words["leans_on"]),
                **measures,
            }


def _doubts(evaluation: Evaluation, found: Json, intents: Mapping[str, int]) -> Iterator[tables.Values]:
    ids: dict[str | None, int] = {**dict(intents.items()), None: OUT_OF_SCOPE}
    listed = [
        (Doubt.Kind.SUSPECT if one["suspect"] else Doubt.Kind.MISTAKE, one, one["confidence"])
        for one in found["mistakes"]
        if one["taken_for"] in ids
    ]
    listed += [(Doubt.Kind.ODD, one, one["perplexity"] / one["usual_perplexity"]) for one in found["odd"]]
    rows = _rows_saying(evaluation.domain, {one["text"] for _, one, _ in listed})
    for kind, one, strength in listed:
        if (intent := ids.get(one["intent"])) is None:
            continue
        place, odd = (intent, one["text"]), kind == Doubt.Kind.ODD
        yield {
            "domain_id": evaluation.domain_id,
            "evaluation_id": evaluation.pk,
            "kind": kind,
            "key": hashlib.sha256(ascii(("doubt", *place)).encode()).hexdigest()[:32],
            "utterance": rows.get(place),
            "text": one["text"],
            "intent": intent,
            "taken_for": None if odd else ids[one["taken_for"]],
            "strength": strength,
        }


def _rows_saying(domain: Domain, texts: set[str]) -> dict[tuple[int, str], int]:
    rows = domain.utterances.filter(test_only=False).values_list("pk", "intent", "text")
    return {(intent or OUT_OF_SCOPE, text): pk for pk, intent, text in rows.iterator() if text in texts}
