"""Search across a domain, and find and replace."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict

from engine import limits
from engine.results import Json
from intents import access
from intents.models import Domain, Role
from intents.selectors import diffs, search
from intents.services import replacing
from intents.web import writes
from intents.web.pages import domain_page, paged
from intents.web.selections import filter_from, number

_PLANNED_AT_ONCE = 200
_OTHERS = {
    "intents": search.intents,
    "replies": search.replies,
    "slots": search.slots,
    "slot_types": search.slot_types,
}
_MATCHES = {
    "": "Whole words",
    "case": "Whole words, same case",
    "inside": "Inside words too",
    "inside-case": "Inside words, same case",
}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    wanted = filter_from(request.GET)
    others = {}
    if wanted.words and not wanted.only_utterances:
        kinds = ("replies", "slots") if wanted.intent else _OTHERS
        others = {kind: paged(request, _OTHERS[kind](domain, wanted), key=kind, size=8) for kind in kinds}
    return domain_page(
        request,
        domain,
        "organise/search.html",
        utterances=paged(request, search.Matches(search.utterances(domain, wanted)), size=25),
        found=others,
        **_filters(domain, wanted),
    )


@login_required
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    replacement = _replacement(request.GET)
    # Of many matches the first show at once, and the page then asks for them all to be counted.
    matches = sorted(search.utterances(domain, replacement.filter)) if replacement.filter.words else []
    counted = len(matches) <= _PLANNED_AT_ONCE or "counted" in request.GET or "page" in request.GET
    edits = replacing.plan(domain, replacement, matches if counted else matches[:_PLANNED_AT_ONCE])
    page = paged(request, edits, size=25)
    names = dict(domain.intents.filter(pk__in={edit.intent for edit in page}).values_list("pk", "name"))
    skipped = sum(bool(edit.fault) for edit in edits)
    return domain_page(
        request,
        domain,
        "organise/replace.html",
        replacement=replacement,
        match_choices=_MATCHES,
        place_choices={"": "Everywhere"} | {place: f"In {place}" for place in replacing.PLACES},
        page=page,
        counted=counted,
        edits=[(edit, names.get(edit.intent or 0), diffs.between(edit.old, edit.new)) for edit in page],
        ready=len(edits) - skipped,
        skipped=skipped,
        **_filters(domain, replacement.filter),
    )


@writes.write
def replace(request: HttpRequest, slug: str) -> Json:
    """Its address holds what was previewed, so nothing typed since then is applied unseen."""
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    previewed = number(request.GET.get("previewed", ""))
    return writes.undoable(
        replacing.apply(domain, _replacement(request.GET), previewed=previewed, by=request.user)
    )


def _replacement(values: QueryDict) -> replacing.Replacement:
    options = values.get("match", "")
    return replacing.Replacement(
        filter_from(values),
        new=values.get("with", "").strip()[: limits.UTTERANCE_CHARACTERS],
        match_case="case" in options,
        inside_words="inside" in options,
        place=values.get("in", ""),
    )


def _filters(domain: Domain, wanted: search.Filter) -> dict[str, Any]:
    intents = domain.intents.order_by(*search.BY_NAME).values_list("pk", "name")
    return {
        "wanted": wanted,
        "intent_choices": {"": "All intents", search.OUT_OF_SCOPE: "Out of scope"}
        | {str(pk): name for pk, name in intents},
        "only_choices": {"": "Any kind"} | {kind: label for kind, (label, _) in search.KINDS.items()},
        "slot_choices": {"": "Any slot"} | {name: name for name in search.slot_names(domain)},
    }
