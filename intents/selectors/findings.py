"""What the checks find in a domain, and what they found last."""

from hashlib import blake2b

from django.db.models import Count, Exists, OuterRef, QuerySet

from engine import checks
from engine.checks import Finding
from intents.models import Domain
from intents.models.findings import Dismissal, Report, Reported
from intents.selectors import actions, corpus, jobs, source_findings, todos

# Up to this many utterances, and as many replies, a page runs the checks itself. Above, a worker does.
QUICK_ROWS = 1_500


def of(domain: Domain) -> list[Finding]:
    """Errors first. It reads the whole corpus."""
    found = checks.run(corpus.load(domain), collections=corpus.collections(domain), actions=_actions(domain))
    if domain.sources.exists():  # a bot of documents alone lacks nothing
        found = [one for one in found if one.check != "no-intents"]
    return sorted(
        [*source_findings.of(domain), *found, *todos.of(domain)], key=lambda one: one.severity != "error"
    )


def key(finding: Finding) -> str:
    """What a dismissal holds on to. It leaves the message out, since counts and wordings change."""
    return _digest((finding.check, finding.intent, finding.field, finding.about, finding.details))


def is_quick(domain: Domain) -> bool:
    return corpus.is_within(domain, QUICK_ROWS)


def revision(domain: Domain) -> str:
    """Differs after every write, and after every chunk of a large one."""
    if not (change := domain.changes.first()):
        return ""
    moments = [change.at, *jobs.busy_changes(domain).values_list("busy_at", flat=True)]
    return "-".join([str(change.pk), *(str(at.timestamp()) for at in moments if at)])


def state(domain: Domain) -> str:
    """Differs whenever the findings may: workers and operators change things that are no write."""
    kinds = [check.id for check in checks.CHECKS]
    return _digest((revision(domain), kinds, _actions(domain), source_findings.of(domain), todos.of(domain)))


def last_report(domain: Domain) -> Report | None:
    return Report.objects.filter(domain=domain).first()


def reported(domain: Domain, *, dismissed: bool = False) -> QuerySet[Reported]:
    hidden = Exists(Dismissal.objects.filter(domain=domain, key=OuterRef("key")))
    return Reported.objects.filter(hidden if dismissed else ~hidden, domain=domain)


def counts(rows: QuerySet[Reported]) -> list[tuple[str, str, int]]:
    """How many there are of each kind, with its severity. Errors first."""
    return list(rows.values_list("kind", "severity").annotate(Count("pk")).order_by("severity", "kind"))


def _actions(domain: Domain) -> list[str]:
    return [offer.name for offer in actions.available(domain)]


def _digest(value: object) -> str:
    return blake2b(ascii(value).encode(), digest_size=16).hexdigest()
