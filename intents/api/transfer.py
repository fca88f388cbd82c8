from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import File, Form, Query, Router, Status, UploadedFile
from pydantic import BaseModel, TypeAdapter, ValidationError, WithJsonSchema

from engine.formats.receipt import ROLES
from engine.formats.writers import WRITERS
from engine.results import Json
from intents import access
from intents.api.jobs import JobOut
from intents.errors import Refused
from intents.models import Job, Role
from intents.services import domain_zip, exports, imports

router = Router(tags=["Import and export"])

_A_FILE: Json = {"responses": {200: {"content": {"*/*": {}}}}}

Format = Annotated[str, WithJsonSchema({"type": "string", "enum": [*WRITERS, domain_zip.FORMAT]})]


class Columns(BaseModel):
    roles: list[str]
    header: bool = True


@router.post("/domains/{slug}/import", response={202: JobOut}, summary="Import a corpus")
def import_corpus(
    request: HttpRequest,
    slug: str,
    file: File[list[UploadedFile]],
    columns: Form[str] = "",
    mode: Form[Literal["merge", "replace"] | None] = None,
    mode_in_query: Literal["merge", "replace"] = Query("merge", alias="mode"),  # type: ignore[type-arg]
) -> Status[Job]:
    """It merges, unless the mode is replace. The job’s result is the receipt."""
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    replace = (mode or mode_in_query) == "replace"
    job = imports.start(domain, file=file, replace=replace, columns=_chosen(columns), by=request.user)
    return Status(202, job)


@router.get("/domains/{slug}/export", summary="Export the corpus", openapi_extra=_A_FILE)
def export_corpus(request: HttpRequest, slug: str, format: Format = imports.NATIVE) -> HttpResponse:
    """The answer is the file. The format domain is all of the domain, zipped."""
    file = exports.download(access.get_domain(request.user, slug), format)
    return HttpResponse(file.data, headers=file.headers)


def _chosen(columns: str) -> dict[str, Json]:
    try:
        tables = TypeAdapter(dict[str, Columns]).validate_json(columns or "{}")
        if all(ROLES.keys() >= set(table.roles) for table in tables.values()):
            return {name: table.model_dump() for name, table in tables.items()}
    except ValidationError:
        pass
    raise Refused(
        'columns must be JSON such as {"faq.csv": {"roles": ["text", "", "reply"], "header": true}}. '
        f"A role is one of {', '.join(filter(None, ROLES))}, or empty to leave the column out.",
        field="columns",
    )
