from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import File, Form, Query, Router, Status, UploadedFile
from pydantic import Field

from engine.documents import folder
from intents import access
from intents.api.jobs import JobOut
from intents.api.paging import Paging
from intents.api.shapes import Out
from intents.errors import Refused
from intents.models import Job, Role, Source
from intents.services import gathering, sources

router = Router(tags=["Documents"])

_LONG = ("markdown", "uncorrected", "previous", "retired", "set_aside")


class SourceOut(Out):
    id: int
    title: str = Field(validation_alias="name")
    collection: str
    url: str
    state: str = Field(json_schema_extra={"enum": [*Source.State.values]})  # the schema "State" is a job's
    error: str
    read_at: datetime | None


@router.get("/domains/{slug}/sources", response=list[SourceOut], summary="List sources")
def list_sources(
    request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging]
) -> list[Source]:
    return paging.of(access.get_domain(request.user, slug).sources.defer(*_LONG), request, response)


@router.post("/domains/{slug}/sources", response={202: JobOut}, summary="Add a source")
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
    """Send a file, which may be a zip, or a url, which may be a sitemap. The bot needs no training for it."""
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


@router.delete("/sources/{id}", response={204: None}, summary="Delete a source")
def delete_source(request: HttpRequest, id: int) -> Status[None]:
    sources.delete(access.get(request.user, Source, id, need=Role.EDITOR), by=request.user)
    return Status(204, None)
