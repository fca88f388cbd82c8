from typing import Any

from django.http import HttpRequest
from ninja import File, Form, Router, Schema, Status, UploadedFile

from engine.documents import folder
from intents import access
from intents.api.jobs import JobOut
from intents.errors import Refused
from intents.models import Domain, Job, Role
from intents.services import domains, gathering, sources

router = Router(tags=["domains"])


class DomainIn(Schema):
    name: str
    language: str = "en"


class DomainOut(Schema):
    slug: str
    name: str
    language: str
    role: str

    @staticmethod
    def resolve_role(domain: Domain) -> str:
        return Role(domain.role).label.lower()


@router.get("/domains", response=list[DomainOut])
def list_domains(request: HttpRequest) -> list[Domain]:
    return list(access.domains(request.user))


@router.post("/domains", response={201: DomainOut})
def create_domain(request: HttpRequest, body: DomainIn) -> Status[Domain]:
    return Status(201, domains.create(name=body.name, language=body.language, by=request.user))


@router.post("/domains/{slug}/sources", response={202: JobOut})
def add_source(
    request: HttpRequest,
    slug: str,
    file: File[UploadedFile | None] = None,
    url: Form[str] = "",
    title: Form[str] = "",
    collection: Form[str] = "",
    whole_site: Form[bool] = False,
    page_limit: Form[int] = gathering.USUAL_PAGES,
    refresh_hours: Form[int] = 0,
) -> Status[Job]:
    domain, by = access.get_domain(request.user, slug, need=Role.EDITOR), request.user
    if (file is None) == (not url):
        raise Refused("Send either file or url, as a multipart form.", field="file")
    common: dict[str, Any] = {"collection": collection, "by": by}
    if file is not None and folder.is_zip_name(file.name or ""):
        job = gathering.add_files(domain, uploads=[file], **common)
    elif file is not None:
        job = sources.add_file(domain, file=file, title=title, **common)
    elif title and not whole_site:
        job = sources.add_url(domain, url=url, title=title, refresh_hours=refresh_hours, **common)
    else:
        reach: dict[str, Any] = {"whole_site": whole_site, "page_limit": page_limit}
        job = gathering.add_address(domain, url=url, refresh_hours=refresh_hours, **reach, **common)
    return Status(202, job)
