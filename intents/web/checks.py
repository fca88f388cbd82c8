from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.checks import Finding
from intents import access
from intents.models import Source
from intents.selectors import findings
from intents.web.pages import domain_page, paged

_SECTIONS = {"slots": "slots", "replies": "replies", "retrieval": "documents", "only_after": "context"}


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    found = findings.of(domain)
    page = paged(request, found)
    named = domain.intents.filter(name__in={finding.intent for finding in page if finding.intent})
    ids = dict(named.values_list("name", "pk"))
    return domain_page(
        request,
        domain,
        "checks/index.html",
        page=page,
        findings=[(finding, ids.get(finding.intent or ""), _place(finding)) for finding in page],
        errors=sum(finding.severity == "error" for finding in found),
        failed_sources=domain.sources.filter(state=Source.State.FAILED).count(),
    )


@login_required
def count(request: HttpRequest, slug: str) -> HttpResponse:
    """The number on the tab. It is fetched on its own, so that no edit waits for the checks."""
    found = findings.if_quick(access.get_domain(request.user, slug))
    return render(request, "checks/count.html", {"findings": found})


def _place(finding: Finding) -> str:
    """The end of the address that opens the finding's intent where it is fixed."""
    if finding.field == "utterances" and finding.about.strip():
        return "?" + urlencode({"filter": finding.about.strip()[:200]})
    return "#" + _SECTIONS.get(finding.field, "")
