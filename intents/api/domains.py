from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status
from pydantic import BaseModel, BeforeValidator, Field

from intents import access
from intents.api.paging import Paging
from intents.api.shapes import Name, Out
from intents.models import Domain, Role
from intents.services import domains

router = Router(tags=["Domains"])


class NewDomain(BaseModel):
    name: Name
    language: Name = Field("en", description="A code such as en, es or pt-BR.")


class DomainOut(Out):
    slug: str
    name: str
    language: str
    role: Annotated[
        Literal["viewer", "editor", "owner"], BeforeValidator(lambda role: Role(role).name.lower())
    ]


@router.get("/domains", response=list[DomainOut], summary="List your domains")
def list_domains(request: HttpRequest, response: HttpResponse, paging: Query[Paging]) -> list[Domain]:
    return paging.of(access.domains(request.user), request, response)


@router.post("/domains", response={201: DomainOut}, summary="Create a domain")
def create_domain(request: HttpRequest, body: NewDomain) -> Status[Domain]:
    """You become its owner."""
    return Status(201, domains.create(name=body.name, language=body.language, by=request.user))


@router.get("/domains/{slug}", response=DomainOut, summary="Read a domain")
def get_domain(request: HttpRequest, slug: str) -> Domain:
    return access.get_domain(request.user, slug)


@router.delete("/domains/{slug}", response={204: None}, summary="Delete a domain")
def delete_domain(request: HttpRequest, slug: str) -> Status[None]:
    """For owners. The list of domains in the studio can restore it for 30 days."""
    domains.delete(access.get_domain(request.user, slug, need=Role.OWNER), by=request.user)
    return Status(204, None)
