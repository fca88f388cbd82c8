"""Keeps a domain's report up to date, and its dismissals."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from intents import history, tables
from intents.access import Visitor
from intents.errors import NotFound, Refused
from intents.models import Change, Domain, Job
from intents.models.findings import Dismissal, Report, Reported
from intents.selectors import findings
from intents.services import jobs, wording

MOST_OF_A_KIND = 500  # more are listed as these are fixed or dismissed
REST = timedelta(minutes=1)  # before a worker checks again unasked, or after a failure


def run(domain: Domain) -> Report:
    state = findings.state(domain)  # taken first, so that an edit made meanwhile leaves the report stale
    dismissed = set(domain.dismissals.values_list("key", flat=True))
    seen: Counter[str] = Counter()
    rows = []
    for finding in findings.of(domain):
        key = findings.key(finding)
        seen[finding.check] += key not in dismissed
        if key in dismissed or seen[finding.check] <= MOST_OF_A_KIND:
            columns = {"kind": finding.check, "severity": finding.severity, "content": finding.to_json()}
            rows.append({"domain_id": domain.pk, "key": key, **columns})
    ready = tables.NewRows(Reported, rows)
    report = Report(
        domain=domain, state=state, left_out=sum(max(n - MOST_OF_A_KIND, 0) for n in seen.values())
    )
    with domain.locked():
        Reported.objects.filter(domain=domain).delete()
        ready.insert()
        report.save()
    return report


def refresh(domain: Domain, *, urgent: bool) -> tuple[Report | None, Job | None]:
    """The last report and, unless it is up to date, the job that is to replace it, if there is one yet."""
    report = findings.last_report(domain)
    if report and report.state == findings.state(domain):
        return report, None
    if findings.is_quick(domain):
        return run(domain), None
    if report and not urgent and report.at > timezone.now() - REST:
        return report, None
    return report, jobs.renew(domain, Job.Kind.CHECK, rest=REST)


def find(domain: Domain, key: str) -> Reported:
    found = Reported.objects.filter(domain=domain, key=key).first()
    if not found:
        raise NotFound("The checks no longer find this. Reload the page.")
    return found


def dismiss(domain: Domain, *, key: str, by: Visitor) -> Change | None:
    found = find(domain, key)
    if found.severity == "error":
        raise Refused(
            "An error stops the export and the training, so it cannot be dismissed. Fix it instead."
        )
    with history.record(
        domain, by=by, summary=f"Dismissed the warning {wording.quoted(str(found))}"
    ) as change:
        if not domain.dismissals.filter(key=key).exists():
            change.save(Dismissal(domain=domain, key=key, message=str(found)))
    return change.entry


def restore(domain: Domain, *, key: str, by: Visitor) -> Change | None:
    summary = f"Restored the warning {wording.quoted(str(find(domain, key)))}"
    with history.record(domain, by=by, summary=summary) as change:
        change.delete_all(domain.dismissals.filter(key=key))
    return change.entry
