"""The jump box's choices: the domain's intents, slot types and documents, the pages, and other domains."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce, Length, Lower, NullIf
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from intents import access
from intents.models import Domain
from intents.models.fields import Text
from intents.selectors import search
from intents.web.pages import searched

# Each page's name, and other words for it. The tabs are offered before anything is typed.
_TABS = {
    "intents": ("Intents", "editor utterances replies"),
    "slot-types": ("Slot types", "entities lists synonyms"),
    "sources": ("Documents", "sources upload knowledge"),
    "chat": ("Chat", "try"),
    "checks": ("Checks", "warnings errors"),
    "inbox": ("Inbox", "review"),
    "versions": ("Models", "versions publish roll back"),
    "history": ("History", "undo changes"),
    "transfer": ("Import & export", "download"),
    "settings": ("Settings", "general language rename delete"),
}
_IN_THE_DOMAIN = _TABS | {
    "search": ("Search", "find"),
    "out-of-scope": ("Out of scope", "fallback examples"),
    "conversations": ("Conversations", "logs transcripts"),
    "dashboard": ("Dashboard", "analytics statistics"),
    "tests": ("Tests", "saved conversations"),
    "evaluation": ("Evaluation", "accuracy threshold confidence"),
    "insights": ("Insights", "mislabelled"),
    "compare-models": ("Compare models", "advanced"),
    "phrases": ("Built-in phrases", "fallback greeting"),
    "actions": ("Actions", "webhooks hand over"),
    "corrections": ("Passages", "pinned excluded"),
    "inbox-settings": ("Logs", "retention privacy"),
    "sharing": ("Share", "widget link embed"),
    "people": ("People", "members roles invite"),
    "todos": ("To do by hand", ""),
}
_FOR_EDITORS = {"replace": ("Find and replace", "")}
_IN_THE_STUDIO = {
    "domains": ("All domains", "home recently deleted"),
    "new-domain": ("New domain", "create"),
    "account": ("Password and tokens", "my account"),
    "api-reference": ("API reference", ""),
}
_FOR_ADMINISTRATORS = {"accounts": ("All accounts", "users"), "status": ("Studio status", "workers jobs")}


@login_required
def choices(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    typed = searched(request, "q")
    words = typed.split()[:10]

    def matching(rows: QuerySet[Any], field: str, most: int) -> QuerySet[Any]:
        for word in words:
            rows = rows.filter(search.containing(field, word))
        # The shortest name that holds the words is the closest to them.
        return rows.order_by(Length(field) if words else Lower(field))[:most]

    names = [NullIf(field, Value("")) for field in ("title", "found_title", "filename", "url")]
    sources = domain.sources.only("domain").annotate(shown=Coalesce(*names, output_field=Text()))
    found = {
        "pages": _pages(domain, words, administrator=request.user.is_superuser),
        "intents": matching(domain.intents.only("domain", "name"), "name", 8),
        "slot_types": matching(domain.slot_types.only("domain", "name"), "name", 4) if words else (),
        "sources": matching(sources, "shown", 4) if words else (),
        "domains": matching(access.domains(request.user).exclude(pk=domain.pk), "name", 4),
    }
    return render(request, "parts/jump_choices.html", {"domain": domain, "typed": typed, **found})


def _pages(domain: Domain, words: list[str], *, administrator: bool) -> list[tuple[str, str]]:
    """The address and name of each page that the words fit, and that the reader may open."""
    inside = _IN_THE_DOMAIN | (_FOR_EDITORS if domain.can_edit else {})
    outside = _IN_THE_STUDIO | (_FOR_ADMINISTRATORS if administrator else {})
    return [
        (reverse(route, args=[domain.slug] if route in inside else []), name)
        for route, (name, others) in (inside | outside if words else _TABS).items()
        if all(word.lower() in f"{name} {others}".lower() for word in words)
    ]
