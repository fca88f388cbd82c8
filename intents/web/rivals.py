"""Our models beside simpler ones, for intents, documents and replies."""

from collections.abc import Mapping
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from engine.results import Json
from intents import access
from intents.selectors import evaluations
from intents.web.evaluation import evaluation_page

_MODELS = {
    "parser": ("Our parser", "Learns from your utterances alone"),
    "parser_pretrained": ("Our parser, pretrained", "Also knows what words mean"),
    "naive_bayes": ("Naive Bayes", "Counts each intent’s words"),
    "bag_of_words": ("Bag-of-words network", "A small network that ignores word order"),
    "starspace": ("StarSpace", "Places messages near their intent"),
    "starspace_ngrams": ("StarSpace with character n-grams", "Also reads parts of words"),
    "pretrained_svm": ("Pretrained embeddings with an SVM", "Goes by the meaning of the whole message"),
}
_RANKERS = {
    "ours": ("Our ranking", "Reads each sentence with its paragraph and headings"),
    "tf_idf": ("TF-IDF cosine", "Looks for the question’s rarer words"),
    "query_likelihood": ("Query likelihood", "Asks how likely each paragraph makes the question"),
}
_SPEAKERS = {
    "sc_lstm": ("Our SC-LSTM", "Words a reply for the slots at hand"),
    "trigram": ("Trigram generator", "Strings together words that follow each other"),
    "ranked": ("Your replies, ranked", "Picks the written reply that fits best"),
}


class _Shown(NamedTuple):
    title: str
    about: str
    measures: Json
    best: bool
    in_use: bool


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    evaluation = evaluations.newest_comparison(domain)
    found = evaluation.summary if evaluation else {}
    parser = "parser_pretrained" if domain.pretrained else "parser"
    return evaluation_page(
        request,
        domain,
        evaluation,
        "evaluation/rivals.html",
        models=_ranked(found.get("models", {}), _MODELS, by="intent", in_use=parser),
        rankers=_ranked(found.get("documents", {}).get("rankers", {}), _RANKERS, by="first", in_use="ours"),
        speakers=_ranked(found.get("reply_models", {}), _SPEAKERS, by="bleu", in_use="sc_lstm"),
    )


def _ranked(measured: Json, titles: Mapping[str, tuple[str, str]], *, by: str, in_use: str) -> list[_Shown]:
    best = max((measures[by] for measures in measured.values()), default=0)
    shown = [
        _Shown(*titles[name], measured[name], measured[name][by] == best, name == in_use)
        for name in titles
        if name in measured
    ]
    return sorted(shown, key=lambda one: -one.measures[by])
