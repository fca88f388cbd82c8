"""Pages are drawn whole, on GET. The browser fetches one again after each write and morphs it into place."""

from datetime import timedelta
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from intents import access
from intents.models import Domain, Job
from intents.models.jobs import ACTIVE
from intents.selectors import editor, findings, inbox, jobs, versions


def domain_page(request: HttpRequest, domain: Domain, template: str, **context: Any) -> HttpResponse:
    """A page inside the domain's frame: its tabs, and the state of its training."""
    newest = versions.newest(domain)
    frame = {
        "domain": domain,
        "domains": access.domains(request.user),
        "newest": newest,
        "only_documents": not newest and not domain.intents.exists() and domain.sources.exists(),
        "chat_versions": editor.versions_to_chat_with(domain, newest),
        "untrained_changes": versions.changes_since(domain, newest),
        "training": jobs.latest(domain, Job.Kind.TRAIN),
        "working": _is_working(domain),
        "inbox_count": inbox.count(domain),
        "revision": findings.revision(domain),
    }
    return render(request, template, frame | context)


def paged(request: HttpRequest, rows: Any, *, key: str = "page", size: int = 50) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get(key))


def searched(request: HttpRequest, key: str) -> str:
    return request.GET.get(key, "").strip()[:200]


def whole_number(text: str | None) -> int | None:
    """From an address or a form. None for anything but a whole number that a database can hold."""
    return int(text) if text and text.isdecimal() and len(text) < 18 else None


def _is_working(domain: Domain) -> bool:
    """Also just after a job: it may have ended between two of this page's queries."""
    moment_ago = timezone.now() - timedelta(seconds=2)
    return (
        domain.jobs.exclude(kind__in=("check", "sort"))
        .filter(Q(state__in=ACTIVE) | Q(finished_at__gt=moment_ago))
        .exists()
    )
