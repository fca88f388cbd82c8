"""Training, and the Models pages that list what it made."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse

from engine.errors import BundleError
from engine.results import Json
from intents import access, charts
from intents.errors import Conflict
from intents.models import Domain, Job, ModelVersion, Role
from intents.selectors import corpus_edits, failures, snapshots, versions
from intents.services import training, trials, version_files
from intents.web import writes
from intents.web.pages import domain_page, paged

_PARTS = {"parser": "Understanding messages", "generator": "Wording replies"}
_FAILURES_A_PAGE = 20
_INTENTS_A_PAGE, _EDITS_AN_INTENT, _EDITS_A_PAGE = 20, 10, 100


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    """Opens on what the newest version broke; its own page has the rest."""
    domain = access.get_domain(request.user, slug)
    listed = list(domain.versions.select_related("by"))
    verdict = _verdict(request, listed[0], ["broken"]) if listed else {}
    return domain_page(
        request,
        domain,
        "versions/index.html",
        **verdict,
        versions=[(version, verdict["trials"].get(version.number)) for version in listed],
        before_live=versions.before_live(domain),
        kept=training.KEPT_VERSIONS,
        trainings=domain.jobs.filter(kind=Job.Kind.TRAIN).select_related("by")[:5],
    )


@login_required
def show(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    version = _numbered(domain, number)
    stored = version.manifest.get("parts", {})
    parts = [(label, stored[name]) for name, label in _PARTS.items() if name in stored]
    return domain_page(
        request,
        domain,
        "versions/version.html",
        **_verdict(request, version, ["broken", "fixed", "failing"]),
        job=domain.jobs.filter(kind=Job.Kind.TRAIN, result__version=number).first(),
        parts=parts,
        scores=stored.get("parser", {}).get("scores"),
        losses=[_losses(label, part["losses"]) for label, part in parts],
        options=[
            (name.replace("_", " "), value) for name, value in version.options.items() if name != "pretrained"
        ],
    )


@login_required
def diff(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """From the version `from`; by default from the live one, or else the nearest."""
    domain = access.get_domain(request.user, slug)
    version = _numbered(domain, number)
    others = list(domain.versions.exclude(pk=version.pk).defer("manifest"))
    asked = [other for other in others if str(other.number) == request.GET.get("from")]
    earlier = [other for other in others if other.number < number]
    old = next(filter(None, [*asked, versions.yardstick(version), *earlier, *reversed(others)]), None)
    context: Json = {"version": version, "old": old, "others": others}
    try:
        context |= _edits(request, old, version) if old else {}
    except BundleError as error:
        context["problem"] = str(error)
    return domain_page(request, domain, "versions/diff.html", **context)


@login_required
def bundle(request: HttpRequest, slug: str, number: int) -> HttpResponseBase:
    version = _numbered(access.get_domain(request.user, slug), number)
    try:
        file, name = version_files.pack(version)
    except BundleError as error:
        return HttpResponse(str(error), content_type="text/plain; charset=utf-8", status=409)
    return FileResponse(file, as_attachment=True, filename=name)


@writes.write
def train(request: HttpRequest, slug: str) -> None:
    training.start(access.get_domain(request.user, slug, need=Role.EDITOR), by=request.user)


@writes.write
def publish(request: HttpRequest, pk: int) -> Json:
    """`accepting` is how many broken tests the page showed, and `untested` that it showed no results."""
    version = access.get(request.user, ModelVersion, pk, need=Role.EDITOR)
    accepting = forms.IntegerField(required=False, min_value=0).clean(request.POST.get("accepting")) or 0
    earlier = versions.live(version.domain)
    try:
        training.publish(
            version, by=request.user, accepting=None if "untested" in request.POST else accepting
        )
    except Conflict as refusal:
        if refusal.code not in ("broke-tests", "not-tested"):
            raise
        return {
            "message": str(refusal),
            "location": reverse("version", args=[version.domain.slug, version.number]),
        }
    undo = {"undo": reverse("roll-back", args=[earlier.pk])} if earlier and earlier != version else {}
    return {"message": f"{version} is live.", **undo}


@writes.write
def roll_back(request: HttpRequest, pk: int) -> Json:
    version = access.get(request.user, ModelVersion, pk, need=Role.EDITOR)
    training.roll_back(version, by=request.user)
    return {"message": f"{version} is live again."}


@writes.write
def restore(request: HttpRequest, pk: int) -> Json:
    version = access.get(request.user, ModelVersion, pk, need=Role.EDITOR)
    job = version_files.restore(version, by=request.user)
    return {"location": reverse("job", args=[version.domain.slug, job.pk])}


def _numbered(domain: Domain, number: int) -> ModelVersion:
    if version := versions.numbered(domain, number):
        return version
    raise Http404(f"There is no v{number}. Old versions are pruned.")


def _verdict(request: HttpRequest, version: ModelVersion, shown: list[str]) -> Json:
    """What versions/verdict.html needs."""
    domain, against = version.domain, versions.yardstick(version)
    comparison, run, current = trials.standing(domain, version, against)
    groups = []
    for group in shown if comparison else ():
        page = paged(request, getattr(comparison, f"{group}_tests"), key=group, size=_FAILURES_A_PAGE)
        groups.append((group, page, failures.described(domain, page)))
    return {
        "version": version,
        "against": against,
        "comparison": comparison,
        "run": run,
        "groups": groups,
        "trials": current,
    }


def _losses(part: str, losses: list[float]) -> charts.Chart:
    return charts.line(part, range(1, len(losses) + 1), {"Loss": losses}, axis="Round")


def _edits(request: HttpRequest, old: ModelVersion, new: ModelVersion) -> Json:
    """The first few of each intent, or with `part` all of one intent's."""
    found = snapshots.between(old, new)
    parts = [("Settings and slot types", found.general)] if found.general else []
    parts += [(name or corpus_edits.OUT_OF_SCOPE, edits) for name, edits in found.intents.items()]
    numbered = list(enumerate(parts))
    context: Json = {"totals": corpus_edits.totals(edit for _, edits in parts for edit in edits)}
    if chosen := [part for part in numbered if str(part[0]) == request.GET.get("part")]:
        name, edits = chosen[0][1]
        page = paged(request, edits, size=_EDITS_A_PAGE)
        shown = [(None, name, edits, list(page))]
    else:
        page = paged(request, numbered, size=_INTENTS_A_PAGE)
        shown = [(place, name, edits, edits[:_EDITS_AN_INTENT]) for place, (name, edits) in page]
    sections = [
        {
            "name": name,
            "totals": corpus_edits.totals(edits),
            "rows": [corpus_edits.row(edit) for edit in some],
            "part": place,
            "more": 0 if chosen else len(edits) - len(some),
        }
        for place, name, edits, some in shown
    ]
    return context | {"page": page, "sections": sections, "one_part": bool(chosen)}
