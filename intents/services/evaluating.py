"""Starts evaluations, and keeps what they find."""

import hashlib
from collections.abc import Iterator, Mapping

from engine.results import Json
from intents import transactions
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import AnswerSheet, Domain, Doubt, Evaluation, IntentScore, Job, Reply
from intents.models.evaluations import OUT_OF_SCOPE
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
    """Keeps the report and ends the job in one step, so a cancelled job leaves the earlier report."""
    domain, compared = attempt.job.domain, attempt.job.arguments["compare"]
    progress = dict(found["progress"] or {})
    changes = progress.pop("per_intent", {})
    evaluation = Evaluation(
        domain=domain,
        last_change=last_change,
        compared=compared,
        summary={key: value for key, value in found.items() if key not in _KEPT_AS_ROWS}
        | {"progress": progress},
        since=start.at if start and progress else None,
    )
    scores = list(_scores(evaluation, found, intents, changes))
    doubts = list(_doubts(evaluation, found, intents))
    sheet = answer_sheets.made(domain, found["answers"], intents)
    with domain.locked():
        answer_sheets.keep(sheet, start if progress else None)
        for rows in (Doubt.objects, IntentScore.objects):
            rows.filter(evaluation__domain=domain).delete()
        (domain.evaluations.all() if compared else domain.evaluations.filter(compared=False)).delete()
        evaluation.save()
        IntentScore.objects.bulk_create(scores, batch_size=transactions.BATCH_ROWS)
        Doubt.objects.bulk_create(doubts, batch_size=transactions.BATCH_ROWS)
        attempt.finish({"intent": found["intent"], "slot_f1": found["slot_f1"]})


def _scores(
    evaluation: Evaluation, found: Json, intents: Mapping[str, int], changes: Json
) -> Iterator[IntentScore]:
    for name, measures in found["per_intent"].items():
        if intent := intents.get(name):
            words = found["words"].get(name)
            yield IntentScore(
                evaluation=evaluation,
                intent=intent,
                progress=changes.get(name),
                words=words,
                leans=bool(words and words["leans_on"]),
                **measures,
            )


def _doubts(evaluation: Evaluation, found: Json, intents: Mapping[str, int]) -> Iterator[Doubt]:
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
        yield Doubt(
            domain=evaluation.domain,
            evaluation=evaluation,
            kind=kind,
            key=hashlib.sha256(ascii(("doubt", *place)).encode()).hexdigest()[:32],
            utterance=rows.get(place),
            text=one["text"],
            intent=intent,
            taken_for=None if odd else ids[one["taken_for"]],
            strength=strength,
        )


def _rows_saying(domain: Domain, texts: set[str]) -> dict[tuple[int, str], int]:
    rows = domain.utterances.filter(test_only=False).values_list("pk", "intent", "text")
    return {(intent or OUT_OF_SCOPE, text): pk for pk, intent, text in rows.iterator() if text in texts}
