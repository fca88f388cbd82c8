"""Why this answer. What costs time to work out is only worked out when someone asks."""

from contextlib import suppress

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.errors import BundleError
from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.models import Role, Turn
from intents.selectors import search, versions
from intents.services import chat, indexes, lessons
from intents.web import writes
from intents.web.pages import searched

_CANDIDATES = 4


@login_required
def show(request: HttpRequest, pk: int) -> HttpResponse:
    turn = access.get(request.user, Turn, pk)
    domain, answer = turn.domain, turn.answer
    context: Json = {
        "domain": domain,
        "turn": turn,
        "answer": answer,
        "parse": answer["parse"],
        "intents": search.intent_names(domain),
        "find": searched(request, "find"),
        # As pairs: in a template, a slot named "items" would hide the dict's method.
        **{name: list(answer[name].items()) for name in ("slots", "remembered")},
    }
    with suppress(BundleError):  # the stored facts still explain most of it
        if turn.version_number and (version := versions.numbered(domain, turn.version_number)):
            context["nearest"] = chat.bot(domain, version).nearest(turn.text)
        if index := indexes.load(domain):
            context |= {
                "has_documents": True,
                "pinned": index.pinned(turn.text),
                "candidates": index.search(context["find"] or turn.text, top_k=_CANDIDATES),
                "answer_threshold": chat.bot(domain, None, index=index).answer_threshold,
            }
    return render(request, "chat/why.html", context)


@writes.write
def learn(request: HttpRequest, pk: int) -> Json:
    turn = access.get(request.user, Turn, pk, need=Role.EDITOR)
    lesson, intent = request.POST.get("do"), None
    if lesson != "out-of-scope" and not (
        intent := turn.domain.intents.filter(name=request.POST.get("intent", "")).first()
    ):
        raise Refused("Choose the intent that it should have been.")
    return writes.undoable(lessons.learn(turn, intent=intent, test_only=lesson == "test", by=request.user))
