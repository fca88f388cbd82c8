from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from ninja import File, Form, Query, Router, Schema, Status, UploadedFile

from intents import access
from intents.api.jobs import JobOut
from intents.errors import Refused
from intents.models import Domain, Job, Role
from intents.services import domains, imports, sources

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


@router.post("/domains/{slug}/import", response={202: JobOut})
def import_corpus(
    request: HttpRequest,
    slug: str,
    file: File[UploadedFile],
    mode: Form[Literal["merge", "replace"] | None] = None,
    mode_in_query: Literal["merge", "replace"] = Query("merge", alias="mode"),  # type: ignore[type-arg]
) -> Status[Job]:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    replace = (mode or mode_in_query) == "replace"
    return Status(202, imports.start(domain, file=file, replace=replace, by=request.user))


@router.get("/domains/{slug}/export")
def export_corpus(
    request: HttpRequest, slug: str, format: Literal["nlg_intents"] = "nlg_intents"
) -> HttpResponse:
    data = imports.export(access.get_domain(request.user, slug))
    headers = {"Content-Disposition": content_disposition_header(True, f"{format}.json")}
    return HttpResponse(data, content_type="application/json", headers=headers)


@router.post("/domains/{slug}/sources", response={202: JobOut})
def add_source(
    request: HttpRequest,
    slug: str,
    file: File[UploadedFile | None] = None,
    url: Form[str] = "",
    title: Form[str] = "",
    collection: Form[str] = "",
) -> Status[Job]:
    domain, by = access.get_domain(request.user, slug, need=Role.EDITOR), request.user
    if (file is None) == (not url):
        raise Refused("Send either file or url, as a multipart form.", field="file")
    if file is None:
        return Status(202, sources.add_url(domain, url=url, title=title, collection=collection, by=by))
    return Status(202, sources.add_file(domain, file=file, title=title, collection=collection, by=by))
