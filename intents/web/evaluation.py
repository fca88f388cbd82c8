"""How well the bot understands and replies, down to the utterances behind each figure."""

from itertools import pairwise
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.results import Json
from intents import access, charts
from intents.models import Domain, Doubt, Evaluation, Intent, Role
from intents.models.evaluations import OUT_OF_SCOPE
from intents.selectors import confusions, evaluations, search, versions
from intents.services import domains, evaluating
from intents.web import writes
from intents.web.pages import domain_page, paged, searched

_PERCENT = forms.IntegerField(min_value=0, max_value=100, required=False)
_KINDS = {"right": ("Right", "good"), "wrong": ("Wrong", "bad"), "out_of_scope": ("Out of scope", "muted")}
_BANDS = range(0, 101, 10)
_PLENTY = 50  # utterances of an intent, from which a few more hardly matter
_RIVAL_SHARE, _RIVAL_TIMES = 0.2, 3  # of an intent's mix-ups, to single out the other intent


def evaluation_page(
    request: HttpRequest, domain: Domain, evaluation: Evaluation | None, template: str, **context: Any
) -> HttpResponse:
    """A page that says how fresh its evaluation is, and follows the next one."""
    return domain_page(
        request,
        domain,
        template,
        evaluation=evaluation,
        found=evaluation.summary if evaluation else {},
        unseen_changes=versions.changes_after(domain, evaluation.last_change) if evaluation else 0,
        job=evaluations.unfinished_job(domain),
        **context,
    )


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    evaluation = evaluations.newest(domain)
    scored = evaluation and evaluation.summary.get("intent") is not None
    context = _scores(request, evaluation) | _threshold(request, evaluation) if evaluation and scored else {}
    return evaluation_page(request, domain, evaluation, "evaluation/index.html", **context)


@login_required
def intent_scores(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    intent = access.get(request.user, Intent, pk, within=slug)
    evaluation = evaluations.newest(intent.domain)
    if not evaluation:
        return redirect("evaluation", slug)
    score = evaluations.scores(evaluation).filter(intent=pk).first()
    pairs = confusions.Confusions(evaluation).pairs(of=pk)
    return evaluation_page(
        request,
        intent.domain,
        evaluation,
        "evaluation/intent.html",
        intent=intent,
        score=score,
        advice=_advice(score.tested, pairs) if score and pairs else None,
        pairs=paged(request, pairs, key="pairs", size=5),
        mistakes=paged(request, evaluations.mistakes(evaluation).filter(intent=pk), size=15),
    )


@login_required
def confusion(request: HttpRequest, slug: str, pk: int, other: int) -> HttpResponse:
    """What each of two intents lost to the other, side by side."""
    one = access.get(request.user, Intent, pk, within=slug)
    evaluation = evaluations.newest(one.domain)
    if not evaluation:
        return redirect("evaluation", slug)
    two = access.get(request.user, Intent, other, within=slug)
    mistakes = evaluations.mistakes(evaluation)
    sides = [
        (
            own,
            taken_for,
            key,
            paged(request, mistakes.filter(intent=own.pk, taken_for=taken_for.pk), key=key, size=15),
        )
        for own, taken_for, key in ((one, two, "forth"), (two, one, "back"))
    ]
    return evaluation_page(
        request, one.domain, evaluation, "evaluation/confusion.html", one=one, other=two, sides=sides
    )


@writes.write
def start(request: HttpRequest, slug: str) -> None:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    evaluating.start(domain, by=request.user, compare="compare" in request.POST)


@writes.write
def set_threshold(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    percent = _PERCENT.clean(request.POST.get("percent"))
    change = domains.update(
        domain, by=request.user, intent_threshold=None if percent is None else percent / 100
    )
    said = "chooses the confidence that it needs" if percent is None else f"needs {percent}% confidence"
    return writes.undoable(change, f"The bot now {said}.")


def _advice(tested: int, pairs: list[confusions.Pair]) -> Json:
    times = [pair.forth + pair.back for pair in pairs]
    stands_out = times[0] >= max(_RIVAL_SHARE * sum(times), _RIVAL_TIMES)
    return {
        "few": tested < _PLENTY,
        "rival": pairs[0] if stands_out else None,
        "shared": times[0],
        "mistakes": sum(times),
    }


def _scores(request: HttpRequest, evaluation: Evaluation) -> Json:
    mixed_up, wanted = confusions.Confusions(evaluation), searched(request, "q")
    scores = evaluations.scores(evaluation).defer("words")
    sheet = paged(request, mixed_up.order(), key="matrix", size=confusions.SIDE)
    slots = sorted(
        evaluation.summary["per_slot"].items(), key=lambda s: (s[1]["f1"] is None, s[1]["f1"], s[0])
    )
    return {
        "suspects": evaluations.undecided(evaluation, Doubt.Kind.SUSPECT).count(),
        "changed": paged(request, evaluations.changed(evaluation).defer("words"), key="changed", size=10),
        "wanted": wanted,
        "scores": paged(
            request,
            scores.filter(search.containing("name", wanted)) if wanted else scores,
            key="intents",
            size=10,
        ),
        "pairs": paged(request, mixed_up.pairs(), key="pairs", size=8),
        "sheet": sheet,
        "matrix": mixed_up.matrix(list(sheet)),
        "slots": paged(request, slots, key="slots", size=10),
    }


def _threshold(request: HttpRequest, evaluation: Evaluation) -> Json:
    confidences, needed = evaluation.summary["confidences"], evaluations.threshold(evaluation)
    strays = evaluations.mistakes(evaluation).filter(intent=OUT_OF_SCOPE, strength__gte=needed)
    kinds = [kind for kind in _KINDS if confidences[kind]["total"]]

    def banded(kind: str) -> list[int]:
        reaching = [
            confidences[kind]["total"],
            *(confidences[kind]["accepted"][at] for at in _BANDS[1:-1]),
            0,
        ]
        return [more - fewer for more, fewer in pairwise(reaching)]

    return {
        "threshold": round(100 * needed),
        "strays": paged(request, strays, key="strays", size=5),
        "histogram": charts.columns(
            "How sure the bot was",
            [f"{low}–{high}%" for low, high in pairwise(_BANDS)],
            {_KINDS[kind][0]: banded(kind) for kind in kinds},
            axis="Confidence",
            tones=[_KINDS[kind][1] for kind in kinds],
        ),
    }
