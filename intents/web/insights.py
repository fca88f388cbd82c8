"""Utterances that deserve a second look, and the words that each intent goes by."""

from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse

from engine.results import Json
from intents import access
from intents.models import Doubt, Evaluation, Role
from intents.selectors import evaluations, search
from intents.services import doubts
from intents.web import writes
from intents.web.evaluation import evaluation_page
from intents.web.pages import paged, searched


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    evaluation = evaluations.newest(domain)
    context = _lists(request, evaluation) if evaluation else {}
    return evaluation_page(request, domain, evaluation, "evaluation/insights.html", **context)


@writes.write
def move(request: HttpRequest, pk: int) -> Json:
    doubt = access.get(request.user, Doubt, pk, need=Role.EDITOR)
    return writes.undoable(doubts.move(doubt, by=request.user))


@writes.write
def keep(request: HttpRequest, pk: int) -> Json:
    doubt = access.get(request.user, Doubt, pk, need=Role.EDITOR)
    return writes.undoable(doubts.keep(doubt, by=request.user))


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    doubt = access.get(request.user, Doubt, pk, need=Role.EDITOR)
    return writes.undoable(doubts.delete(doubt, by=request.user))


def _lists(request: HttpRequest, evaluation: Evaluation) -> Json:
    suspects, odd = (evaluations.undecided(evaluation, kind) for kind in (Doubt.Kind.SUSPECT, Doubt.Kind.ODD))
    described, wanted = evaluations.scores(evaluation).filter(words__isnull=False), searched(request, "q")
    named = described.filter(search.containing("name", wanted)) if wanted else described
    lists = {"suspects": suspects, "odd": odd, "words": named.order_by("-leans", Lower("name"))}
    shown = request.GET.get("show", "")
    shown = shown if shown in lists else "suspects"
    return {
        "shown": shown,
        "wanted": wanted,
        "page": paged(request, lists[shown], size=25),
        "counts": {
            "suspects": suspects.count(),
            "odd": odd.count(),
            "leaning": described.filter(leans=True).count(),
        },
    }
