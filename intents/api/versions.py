from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status
from pydantic import BaseModel, Field, StrictBool

from engine.results import Json
from intents import access
from intents.api.jobs import JobOut
from intents.api.paging import Paging
from intents.api.shapes import Out
from intents.errors import Conflict, NotFound
from intents.models import Domain, Job, ModelVersion, Role
from intents.selectors import versions
from intents.services import training

router = Router(tags=["Model versions"])


class VersionOut(Out):
    version: int = Field(validation_alias="number")
    live: bool
    created_at: datetime
    published_at: datetime | None


class Publishing(BaseModel):
    version: int
    unless_broken: StrictBool = Field(False, description="Refuse if it breaks a saved test that passes now.")


class Tally(BaseModel):
    against: int | None = Field(description="The version that was live.")
    fixed: int
    broke: int
    same: int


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
    version = _numbered(access.get_domain(request.user, slug, need=Role.EDITOR), body.version)
    tests = training.publish(version, by=request.user, accepting=0 if body.unless_broken else None)
    return {"version": version.number, "tests": tests}


@router.post("/domains/{slug}/rollback", response=VersionOut, summary="Go back to the version that was live")
def roll_back(request: HttpRequest, slug: str) -> ModelVersion:
    version = versions.before_live(access.get_domain(request.user, slug, need=Role.EDITOR))
    if version is None:
        raise Conflict(
            "No other version was live before this one. Publish one instead.", "no-earlier-version"
        )
    training.roll_back(version, by=request.user)
    return version


def _numbered(domain: Domain, number: int) -> ModelVersion:
    if version := versions.numbered(domain, number):
        return version
    message = f"There is no version {number}. Use one that a training gave."
    raise NotFound(message, "not-found", field="version")
