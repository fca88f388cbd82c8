from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from intents import access
from intents.models import Source
from intents.selectors import findings
from intents.web.pages import domain_page, paged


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
        findings=[(finding, ids.get(finding.intent or ""), _section(finding.field)) for finding in page],
        errors=sum(finding.severity == "error" for finding in found),
        failed_sources=domain.sources.filter(state=Source.State.FAILED).count(),
    )


@login_required
def count(request: HttpRequest, slug: str) -> HttpResponse:
    """The number on the tab. It is fetched on its own, so that no edit waits for the checks."""
    found = findings.if_quick(access.get_domain(request.user, slug))
    return render(request, "checks/count.html", {"findings": found})


def _section(field: str) -> str:
    """The id of the editor's section in which the field is changed."""
    if field in ("utterances", "slots", "replies"):
        return field
    return {"retrieval": "documents", "only_after": "context", "dialogue_act": "context"}.get(field, "")
