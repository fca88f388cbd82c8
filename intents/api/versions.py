from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status
from pydantic import BaseModel, Field, StrictBool

from engine.results import Json
from intents import access
from intents.api.jobs import JobOut
from intents.api.paging import Paging
from intents.api.shapes import Out
from intents.errors import NotFound
from intents.models import Domain, Job, ModelVersion, Role
from intents.selectors import failures, versions
from intents.services import training, trials

router = Router(tags=["Model versions"])

_LISTED = 100


class VersionOut(Out):
    version: int = Field(validation_alias="number")
    live: bool
    created_at: datetime
    published_at: datetime | None


class Publishing(BaseModel):
    version: int
    unless_broken: StrictBool = Field(False, description="Refuse if it breaks a saved test that passes now.")


class Broken(BaseModel):
    text: str
    expected: str
    got: str
    details: list[str]


class Tally(BaseModel):
    against: int | None = Field(description="The version that was live.")
    fixed: int
    broke: int
    same: int
    broken: list[Broken] = Field(description=f"The first {_LISTED} tests that it broke.")


class Published(BaseModel):
    version: int
    tests: Tally | None = Field(description="Null without saved tests, or if they have not run on it yet.")


@router.post("/domains/{slug}/train", response={202: JobOut}, summary="Train a new version")
def train(request: HttpRequest, slug: str) -> Status[Job]:
    """While a training is active, the answer is that job. Only version 1 goes live by itself."""
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    return Status(202, training.start(domain, by=request.user))


@router.get("/domains/{slug}/versions", response=list[VersionOut], summary="List versions")
def list_versions(
    request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging]
) -> list[ModelVersion]:
    return paging.of(access.get_domain(request.user, slug).versions.defer("manifest"), request, response)


@router.get("/domains/{slug}/versions/{version}", response=VersionOut, summary="Read a version")
def get_version(request: HttpRequest, slug: str, version: int) -> ModelVersion:
    return _numbered(access.get_domain(request.user, slug), version)


@router.post("/domains/{slug}/publish", response=Published, summary="Make a version live")
def publish(request: HttpRequest, slug: str, body: Publishing) -> Json:
    """The answer tells how it does on the saved tests, against the version that was live."""
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    version, live = _numbered(domain, body.version), versions.live(domain)
    tally = training.publish(version, by=request.user, accepting=0 if body.unless_broken else None)
    return {"version": version.number, "tests": tally and tally | {"broken": _broken(version, live)}}


@router.post("/domains/{slug}/rollback", response=VersionOut, summary="Go back to the version that was live")
def roll_back(request: HttpRequest, slug: str) -> ModelVersion | None:
    version = versions.before_live(access.get_domain(request.user, slug, need=Role.EDITOR))
    training.roll_back(version, by=request.user)
    return version


def _broken(version: ModelVersion, against: ModelVersion | None) -> list[Broken]:
    comparison = trials.standing(version.domain, version, against).comparison
    return [
        Broken(text=str(one.turn or one.utterance), expected=one.expected, got=one.got, details=one.details)
        for one in failures.described(version.domain, comparison.broken_tests[:_LISTED] if comparison else ())
    ]


def _numbered(domain: Domain, number: int) -> ModelVersion:
    if version := versions.numbered(domain, number):
        return version
    message = f"There is no version {number}. Use one that a training gave."
    raise NotFound(message, "not-found", field="version")
