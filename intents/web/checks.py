from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from engine.checks import Finding
from engine.results import Json
from intents import access
from intents.models import Domain, Reply, Role
from intents.models.findings import Reported
from intents.selectors import findings
from intents.services import checking, fixes
from intents.web import writes
from intents.web.pages import domain_page, paged, searched

_SECTIONS = {"retrieval": "documents", "only_after": "context"}
# Where what belongs to no intent is fixed: the page's name, and its address's.
_PAGES = {
    "name": ("Settings", "settings"),
    "out_of_scope": ("Out of scope", "out-of-scope"),
    "slot_types": ("Slot types", "slot-types"),
    "sources": ("Documents", "sources"),
    "todos": ("To-do list", "todos"),
}


class _Shown(NamedTuple):
    row: Reported
    finding: Finding
    links: list[tuple[str, str]]  # label and address
    fixes: list[str]


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    report, job = checking.refresh(domain, urgent=True)
    dismissed = "dismissed" in request.GET
    standing, hidden = findings.reported(domain), findings.reported(domain, dismissed=True)
    kinds = findings.counts(standing)
    kind = searched(request, "kind")
    kind = kind if any(kind == one for one, _, _ in kinds) else ""
    page = paged(request, hidden if dismissed else standing.filter(kind=kind) if kind else standing, size=25)
    return domain_page(
        request,
        domain,
        "checks/index.html",
        report=report,
        job=job,
        page=page,
        findings=_shown(domain, list(page)),
        kind=kind,
        kinds=[(one, one.replace("-", " ").capitalize(), severity, n) for one, severity, n in kinds],
        total=sum(n for _, _, n in kinds),
        errors=sum(n for _, severity, n in kinds if severity == "error"),
        dismissed=dismissed,
        dismissed_count=hidden.count(),
        revision=f"{findings.revision(domain)}-{report.state if report else ''}",
    )


@login_required
def count(request: HttpRequest, slug: str) -> HttpResponse:
    """The number on the tab. It is fetched on its own, so that no edit waits for the checks."""
    domain = access.get_domain(request.user, slug)
    checking.refresh(domain, urgent=False)
    kinds = findings.counts(findings.reported(domain))
    context = {"count": sum(n for _, _, n in kinds), "severity": kinds[0][1] if kinds else ""}
    return render(request, "checks/count.html", context)


@writes.write
def fix(request: HttpRequest, slug: str, key: str, number: int) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    return writes.undoable(fixes.apply(domain, key=key, number=number, by=request.user))


@writes.write
def dismiss(request: HttpRequest, slug: str, key: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    return writes.undoable(checking.dismiss(domain, key=key, by=request.user), "Dismissed.")


@writes.write
def restore(request: HttpRequest, slug: str, key: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    return writes.undoable(checking.restore(domain, key=key, by=request.user), "Restored.")


def _shown(domain: Domain, rows: Sequence[Reported]) -> list[_Shown]:
    found = [row.finding for row in rows]
    names = {name for one in found for name in (one.intent, dict(one.details).get("other_intent")) if name}
    intents = dict(domain.intents.filter(name__in=names).values_list("name", "pk"))
    quoted = {one.about for one in found if one.field == "replies"}
    said = Reply.objects.filter(intent__in=intents.values(), text__in=quoted)
    replies = {(intent, text): pk for pk, intent, text in said.values_list("pk", "intent", "text")}

    def link(intent: str | None, field: str, about: str) -> tuple[str, str]:
        containing = "?" + urlencode({"filter": about.strip()[:200]}) if about.strip() else ""
        if intent not in intents or field == "todos":
            label, route = _PAGES.get(field, ("Intents", "intents"))
            return intent or label, reverse(route, args=[domain.slug]) + containing * (
                field == "out_of_scope"
            )
        address = reverse("intent", args=[domain.slug, intents[intent]])
        if field == "replies" and (reply := replies.get((intents[intent], about))):
            return str(intent), f"{address}?reply={reply}#reply-{reply}"
        return str(intent), address + (
            containing if field == "utterances" else f"#{_SECTIONS.get(field, field)}"
        )

    def links(finding: Finding) -> list[tuple[str, str]]:
        details = dict(finding.details)
        if "source" in details:
            return [("Document", reverse("source", args=[domain.slug, details["source"]]))]
        about = "" if finding.check == "unknown-intent" else finding.about
        own = link(finding.intent, finding.field, about)
        if "other_intent" not in details:
            return [own]
        other = details["other_intent"] or None
        return [own, link(other, "utterances" if other else "out_of_scope", details.get("other_text", ""))]

    return [_Shown(row, one, links(one), fixes.offered(one)) for row, one in zip(rows, found, strict=True)]
