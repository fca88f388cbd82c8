"""The messages that the bot missed, and what an author decides about them."""

import re
from collections import Counter
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.models import Domain, Role
from intents.selectors import conversations, inbox, search
from intents.services import inbox as deciding
from intents.services import sorting
from intents.web import writes
from intents.web.pages import domain_page, paged, searched

_IDS = re.compile(r"[0-9]{1,18}(,[0-9]{1,18})*")
_LIKELY = 0.25  # below this confidence a suggestion is only a guess


def inbox_page(request: HttpRequest, domain: Domain, template: str, **context: Any) -> HttpResponse:
    return domain_page(request, domain, template, wanting=conversations.wanting_a_person(domain), **context)


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    why = inbox.reasons(domain)
    current = sorting.refresh(domain, why)
    reason = searched(request, "reason")
    reason = reason if reason in inbox.REASONS else ""
    wanted = {id: own for id, own in why.items() if own == reason} if reason else why
    teaching = searched(request, "order") == "teaches"
    stored = current.sorting.lessons if teaching else current.sorting.groups
    piles = inbox.piles(stored, wanted)
    page = paged(request, piles if teaching else inbox.largest_first(piles), size=20)
    counts = Counter(why.values())
    return inbox_page(
        request,
        domain,
        "inbox/index.html",
        current=current,
        page=page,
        piles=inbox.shown(domain, list(page), wanted, most_wordings=deciding.MOST_EXAMPLES),
        total=len(why),
        reason=reason,
        reasons=[(key, label, counts[key]) for key, label in inbox.REASONS.items()],
        teaching=teaching,
        intents=list(search.intent_names(domain)),
        likely=_LIKELY,
    )


@writes.write
def decide(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    chosen, decision, name = _chosen(request), request.POST.get("do"), request.POST.get("intent", "")
    if decision == "ignore":
        return writes.undoable(deciding.ignore(domain, chosen, by=request.user))
    if decision == "out-of-scope":
        return writes.undoable(deciding.accept(domain, chosen, intent=None, by=request.user))
    if decision == "new":
        change = deciding.start_intent(domain, chosen, name=name, by=request.user)
        return writes.undoable(change, f"{change}. It needs a reply.")
    if decision != "accept" or not (intent := domain.intents.filter(name=name).first()):
        raise Refused("Choose the intent that these messages belong to.")
    return writes.undoable(deciding.accept(domain, chosen, intent=intent, by=request.user))


def _chosen(request: HttpRequest) -> deciding.Chosen:
    """Each `wording` lists its turns, and so does `rest`, so that only what the page showed goes."""
    wordings = [_ids(one) for one in request.POST.getlist("wording")]
    rest = _ids(request.POST["rest"]) if request.POST.get("rest") else []
    others = [*(id for ids in wordings for id in ids[1:]), *rest]
    if len(others) > sorting.MOST_MESSAGES:
        raise Refused(f"One decision takes at most {sorting.MOST_MESSAGES:,} messages.")
    return deciding.Chosen([ids[0] for ids in wordings], others)


def _ids(listed: str) -> list[int]:
    if not _IDS.fullmatch(listed):
        raise Refused("These are not messages of the inbox. Reload the page.")
    return list(map(int, listed.split(",")))
