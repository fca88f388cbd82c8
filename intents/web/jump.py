"""The jump box's choices: the domain's intents, slot types and documents, the pages, and other domains."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce, Length, NullIf
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from intents import access
from intents.models.fields import Text
from intents.selectors import search
from intents.web.pages import searched

# The pages that have no tab of their own in the domain's bar, with other words for them.
_PAGES = {
    "replace": ("Find and replace", ""),
    "out-of-scope": ("Out of scope", "fallback examples"),
    "conversations": ("Conversations", "logs transcripts"),
    "dashboard": ("Dashboard", "analytics statistics"),
    "tests": ("Tests", "saved conversations"),
    "evaluation": ("Evaluation", "accuracy threshold confidence"),
    "insights": ("Insights", ""),
    "compare-models": ("Compare models", ""),
    "phrases": ("Built-in phrases", "fallback greeting"),
    "actions": ("Actions", "webhooks hand over"),
    "corrections": ("Passages", "pinned excluded"),
    "inbox-settings": ("Logs", "retention privacy"),
    "sharing": ("Share", "widget link embed"),
    "people": ("People", "members roles invite"),
    "todos": ("To do by hand", ""),
}


@login_required
def choices(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    typed = searched(request, "q")
    words = typed.split()[:10]

    def matching(rows: QuerySet[Any], field: str, most: int) -> QuerySet[Any]:
        for word in words:
            rows = rows.filter(search.containing(field, word))
        # The shortest name that holds the words is the closest to them.
        return rows.order_by(Length(field) if words else field)[:most]

    names = [NullIf(field, Value("")) for field in ("title", "found_title", "filename", "url")]
    sources = domain.sources.only("domain").annotate(shown=Coalesce(*names, output_field=Text()))
    found = {
        "pages": [
            (route, name)
            for route, (name, others) in _PAGES.items()
            if words and all(word in f"{name} {others}".lower() for word in map(str.lower, words))
        ],
        "intents": matching(domain.intents.only("domain", "name"), "name", 8),
        "slot_types": matching(domain.slot_types.only("domain", "name"), "name", 4) if words else (),
        "sources": matching(sources, "shown", 4) if words else (),
        "domains": matching(access.domains(request.user).exclude(pk=domain.pk), "name", 4),
    }
    return render(request, "parts/jump_choices.html", {"domain": domain, "typed": typed, **found})
