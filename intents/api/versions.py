from django.http import HttpRequest
from ninja import Router, Schema, Status

from intents import access
from intents.api.jobs import JobOut
from intents.errors import NotFound
from intents.models import Job, Role
from intents.selectors import versions
from intents.services import training

router = Router(tags=["model versions"])


class Version(Schema):
    version: int


@router.post("/domains/{slug}/train", response={202: JobOut})
def train(request: HttpRequest, slug: str) -> Status[Job]:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    return Status(202, training.start(domain, by=request.user))


@router.post("/domains/{slug}/publish", response=Version)
def publish(request: HttpRequest, slug: str, body: Version) -> Version:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    version = versions.numbered(domain, body.version)
    if version is None:
        raise NotFound(
            f"There is no version {body.version}. Use one that a training gave.", "not-found", field="version"
        )
    training.publish(version, by=request.user)
    return body
