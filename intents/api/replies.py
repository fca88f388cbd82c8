from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status
from pydantic import BeforeValidator, Field

from engine.corpus import Outcome
from intents import access
from intents.api.paging import Paging
from intents.api.shapes import Edit, Name, Names, Patch, Prose, RowOut, unsent
from intents.models import Intent, Reply, Role
from intents.services import replies

router = Router(tags=["Replies"])

_PAIRS = ("conditions", "samples")
Pairs = Annotated[dict[str, str], BeforeValidator(lambda stored: dict(stored))]


class ReplySettings(Edit):
    conditions: Annotated[dict[Name, Name], Field(max_length=200)] = unsent("The slot values that it needs.")
    samples: Annotated[dict[Name, Prose], Field(max_length=200)] = unsent("A value for each placeholder.")
    previous_intent: Name | None = unsent("It is said only after this intent.")
    outcome: Outcome | None = unsent("Of the intent’s action. Null counts as success.")
    buttons: Names = unsent()

    def as_stored(self) -> dict[str, Any]:
        sent = self.sent("text")
        return sent | {name: list(map(list, sent[name].items())) for name in _PAIRS if name in sent}


class NewReply(ReplySettings):
    text: Prose = Field(min_length=1, description="With a {placeholder} for each slot that it says.")


class ReplyPatch(ReplySettings, Patch):
    text: Prose = unsent()


class ReplyOut(RowOut):
    intent: int = Field(validation_alias="intent_id")
    text: str
    conditions: Pairs
    samples: Pairs
    previous_intent: str | None
    outcome: Outcome | None
    buttons: list[str]


@router.get("/intents/{id}/replies", response=list[ReplyOut], summary="List an intent’s replies")
def list_replies(request: HttpRequest, response: HttpResponse, id: int, paging: Query[Paging]) -> list[Reply]:
    return paging.of(access.get(request.user, Intent, id).replies.all(), request, response)


@router.post("/intents/{id}/replies", response={201: ReplyOut}, summary="Add a reply")
def add_reply(request: HttpRequest, id: int, body: NewReply) -> Status[Reply]:
    intent = access.get(request.user, Intent, id, need=Role.EDITOR)
    with intent.domain.locked():
        reply = replies.add(intent, text=body.text, by=request.user)
        if settings := body.as_stored():
            replies.update(reply, by=request.user, **settings)
    return Status(201, reply)


@router.get("/replies/{id}", response=ReplyOut, summary="Read a reply")
def get_reply(request: HttpRequest, id: int) -> Reply:
    return access.get(request.user, Reply, id)


@router.patch("/replies/{id}", response=ReplyOut, summary="Change a reply")
def change_reply(request: HttpRequest, id: int, body: ReplyPatch) -> Reply:
    reply = access.get(request.user, Reply, id, need=Role.EDITOR)
    body.expect(reply)
    with reply.domain.locked():
        if "text" in body.model_fields_set:
            replies.reword(reply, text=body.text, by=request.user)
        replies.update(reply, by=request.user, **body.as_stored())
    return reply


@router.delete("/replies/{id}", response={204: None}, summary="Delete a reply")
def delete_reply(request: HttpRequest, id: int) -> Status[None]:
    replies.delete(access.get(request.user, Reply, id, need=Role.EDITOR), by=request.user)
    return Status(204, None)
