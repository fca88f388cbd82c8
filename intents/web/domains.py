"""The list of domains, and making or deleting one."""

from functools import cache

from babel import Locale, localedata
from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from engine.results import Json
from intents import access
from intents.models import Intent, ModelVersion, Role, Source
from intents.selectors.editor import count_of
from intents.services import domains
from intents.web import writes


@login_required
def index(request: HttpRequest) -> HttpResponse:
    live = ModelVersion.objects.filter(domain=OuterRef("pk"), live=True)
    mine = access.domains(request.user).annotate(
        intent_count=count_of(Intent, domain=OuterRef("pk")),
        source_count=count_of(Source, domain=OuterRef("pk")),
        live_number=Subquery(live.values("number")),
    )
    return render(request, "domains/index.html", {"domains": mine})


@login_required
def new(request: HttpRequest) -> HttpResponse:
    return render(request, "domains/new.html", {"languages": languages()})


@writes.write
def create(request: HttpRequest) -> Json:
    name, language = request.POST.get("name", ""), request.POST.get("language", "en")
    domain = domains.create(name=name, language=language, by=request.user)
    return {"location": reverse("intents", args=[domain.slug]), "focus": f"new-intent-{domain.slug}"}


@writes.write
def delete(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.OWNER)
    return {**writes.undoable(domains.delete(domain, by=request.user)), "location": reverse("domains")}


@cache
def languages() -> dict[str, str]:
    names = {str(code): name for code, name in Locale("en").languages.items()}
    known = [code for code in names if len(code) == 2 and localedata.exists(code)]
    return {code: names[code] for code in sorted(known, key=names.__getitem__)}
