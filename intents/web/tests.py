"""The Tests page, and each saved conversation's own."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from engine import limits
from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.models import (
    Conversation,
    Domain,
    Failure,
    ModelVersion,
    Role,
    SavedConversation,
    SavedTurn,
    Slot,
    Source,
    Turn,
    Utterance,
)
from intents.selectors import failures, search, tests, versions
from intents.services import held_back, saved_conversations, trials
from intents.web import writes
from intents.web.pages import domain_page, paged, searched

_A_PAGE = 25
_KINDS = {"": "Anything", **dict(SavedTurn.Kind.choices)}
_TURN_FIELDS: dict[str, forms.Field] = {
    "text": writes.text(),
    "day": forms.DateField(
        input_formats=["%Y-%m-%d"], error_messages={"invalid": "Write the day as 2030-12-31."}
    ),
    "kind": forms.ChoiceField(choices=list(_KINDS.items()), required=False),
    "intent": writes.text(limits.NAME_CHARACTERS),
    "slots": writes.Pairs(required=False, max_length=limits.MESSAGE_CHARACTERS),
    "no_other_slots": writes.switch(),
    "words": writes.Chips(max_length=limits.MESSAGE_CHARACTERS),
    "source": forms.IntegerField(required=False),
}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    results, failed = _results(domain)
    conversations, utterances = tests.conversations(domain), tests.utterances(domain).order_by("-pk")
    failed_turns = domain.saved_turns.filter(pk__in=failed.filter(of_turn=True).values("row"))
    if find := searched(request, "find"):
        said = domain.saved_turns.filter(search.containing("text", find)).values("conversation")
        conversations = conversations.filter(search.containing("title", find) | Q(pk__in=said))
        utterances = utterances.filter(search.containing("text", find))
    if only_failing := bool(request.GET.get("failing") and results["trial"]):
        conversations = conversations.filter(pk__in=failed_turns.values("conversation"))
        utterances = utterances.filter(pk__in=failed.filter(of_turn=False).values("row"))
    saved = paged(request, conversations, key="conversations", size=_A_PAGE)
    held = paged(request, utterances, size=_A_PAGE)
    faults = Counter(failed_turns.values_list("conversation", flat=True))
    return domain_page(
        request,
        domain,
        "tests/index.html",
        **results,
        find=find,
        only_failing=only_failing,
        conversations=saved,
        conversation_rows=[(conversation, faults[conversation.pk]) for conversation in saved],
        utterances=held,
        utterance_rows=_with_failures(domain, held, failed.filter(of_turn=False)),
        open_utterance=request.GET.get("utterance"),
        intent_names=search.intent_names(domain),
    )


@login_required
def show(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    conversation = access.get(request.user, SavedConversation, pk, within=slug)
    domain = conversation.domain
    results, failed = _results(domain)
    turns = list(conversation.turns.all())
    declared = Slot.objects.filter(intent__domain=domain, intent__name__in={turn.intent for turn in turns})
    slots = list(declared.values_list("intent__name", "name"))

    def slot_names(turn: SavedTurn) -> Iterable[str]:
        return dict.fromkeys([*(name for intent, name in slots if intent == turn.intent), *dict(turn.slots)])

    sources = tests.source_names(domain)
    gone = {str(turn.source): "A deleted document" for turn in turns if turn.source}
    rows = _with_failures(domain, turns, failed.filter(of_turn=True))
    return domain_page(
        request,
        domain,
        "tests/conversation.html",
        **results,
        conversation=conversation,
        turns=[(turn, failure, list(slot_names(turn))) for turn, failure in rows],
        open_turn=request.GET.get("savedturn"),
        kinds=_KINDS,
        sources={"": "Any"} | gone | sources,
        intent_names=search.intent_names(domain),
    )


@writes.write
def run(request: HttpRequest, slug: str) -> None:
    """Tries a failed run again. `version` and `against` are numbers."""
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    trials.standing(domain, _version(request, domain), _version(request, domain, "against"), retry=True)


@writes.write
def add_utterances(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    lines, intent = request.POST.get("text", ""), request.POST.get("intent", "")
    return writes.undoable(held_back.add(domain, lines=lines, intent=intent, by=request.user))


@writes.write
def expect_intent(request: HttpRequest, pk: int) -> None:
    utterance = access.get(request.user, Utterance, pk, need=Role.EDITOR)
    held_back.expect(utterance, intent=request.POST.get("value", ""), by=request.user)


@writes.write
def add(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    conversation = saved_conversations.start(domain, text=request.POST.get("text", ""), by=request.user)
    return {"location": _address(conversation), "focus": f"new-savedturn-{conversation.pk}"}


@writes.write
def keep_conversation(request: HttpRequest, pk: object) -> Json:
    conversation = access.get(request.user, Conversation, pk, need=Role.EDITOR)
    saved, change = saved_conversations.keep(conversation, by=request.user)
    return (writes.undoable(change) or {"message": "This is already a test."}) | {"location": _address(saved)}


@writes.write
def keep_passage(request: HttpRequest, pk: int) -> Json:
    turn = access.get(request.user, Turn, pk, need=Role.EDITOR)
    source = access.get(request.user, Source, request.POST.get("source"), need=Role.EDITOR)
    if source.domain != turn.domain:
        raise Http404
    passage = request.POST.get("passage", "")
    return writes.undoable(
        saved_conversations.keep_turn(turn, source=source, passage=passage, by=request.user)
    )


@writes.write
def save(request: HttpRequest, pk: int) -> None:
    conversation = access.get(request.user, SavedConversation, pk, need=Role.EDITOR)
    fields = writes.edited(request, conversation, {"title": writes.text()})
    saved_conversations.rename(conversation, by=request.user, **fields)


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    conversation = access.get(request.user, SavedConversation, pk, need=Role.EDITOR)
    answer = writes.undoable(saved_conversations.delete(conversation, by=request.user))
    return answer | (
        {"location": reverse("tests", args=[conversation.domain.slug])} if "leave" in request.POST else {}
    )


@writes.write
def add_turn(request: HttpRequest, pk: int) -> None:
    conversation = access.get(request.user, SavedConversation, pk, need=Role.EDITOR)
    saved_conversations.add_turn(conversation, text=request.POST.get("text", ""), by=request.user)


@writes.write
def save_turn(request: HttpRequest, pk: int) -> None:
    turn = access.get(request.user, SavedTurn, pk, need=Role.EDITOR)
    saved_conversations.update_turn(turn, by=request.user, **writes.edited(request, turn, _TURN_FIELDS))


@writes.write
def accept_turn(request: HttpRequest, pk: int) -> Json:
    turn = access.get(request.user, SavedTurn, pk, need=Role.EDITOR)
    version = _version(request, turn.domain) or versions.newest(turn.domain)
    return writes.undoable(saved_conversations.accept(turn, version, by=request.user))


@writes.write
def delete_turn(request: HttpRequest, pk: int) -> Json:
    turn = access.get(request.user, SavedTurn, pk, need=Role.EDITOR)
    return writes.undoable(saved_conversations.delete(turn, by=request.user))


def _results(domain: Domain) -> tuple[Json, QuerySet[Failure]]:
    """The newest version's, which is the one that the test chat talks to."""
    version = versions.newest(domain)
    comparison, job, _ = trials.standing(domain, version)
    trial = comparison.trial if comparison else None
    return {
        "version": version,
        "trial": trial,
        "run": job,
    }, trial.failures.all() if trial else Failure.objects.none()


def _with_failures(
    domain: Domain, rows: Iterable[Any], failed: QuerySet[Failure]
) -> list[tuple[Any, failures.Failed | None]]:
    described = failures.described(domain, failed.filter(row__in=[row.pk for row in rows]))
    by_row = {one.turn or one.utterance: one for one in described}
    return [(row, by_row.get(row)) for row in rows]


def _version(request: HttpRequest, domain: Domain, key: str = "version") -> ModelVersion | None:
    number = forms.IntegerField(required=False).clean(request.POST.get(key))
    if number and not (version := versions.numbered(domain, number)):
        raise Refused(f"There is no v{number} any more. Reload the page.")
    return version if number else None


def _address(conversation: SavedConversation) -> str:
    return reverse("test", args=[conversation.domain.slug, conversation.pk])
