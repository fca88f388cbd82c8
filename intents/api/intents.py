from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status
from pydantic import BeforeValidator, Field

from engine import limits
from intents import access
from intents.api.paging import Paging
from intents.api.shapes import Edit, Name, Names, Patch, Prose, RowOut, unsent
from intents.models import Intent, Role, Slot
from intents.services import intents, slots

router = Router(tags=["Intents and slots"])


class SlotSettings(Edit):
    type: Name = unsent("string, number, date, time, email, or the name of a slot type.")
    required: bool = unsent()
    prompt: Prose = unsent("The question that asks for it.")
    remember: bool = unsent("Whether its value lasts for the whole conversation.")
    buttons: Names = unsent()


class NewSlot(SlotSettings):
    name: Name


class SlotPatch(SlotSettings, Patch):
    name: Name = unsent("Tags, placeholders and conditions follow a new name.")


class SlotOut(RowOut):
    name: str
    type: str
    required: bool
    prompt: str
    remember: bool
    buttons: list[str]


class IntentSettings(Edit):
    description: Prose = unsent()
    dialogue_act: Name = unsent()
    context_requirements: Names = unsent()
    only_after: Names = unsent("The intents, by name, that this one may follow.")
    action: Annotated[str, Field(max_length=limits.NAME_CHARACTERS)] = unsent("Empty for none.")
    confirm: bool = unsent("Whether the bot asks before it acts.")
    exact: bool = unsent("Whether replies are said exactly as written.")
    retrieval_enabled: bool = unsent("Whether passages come with the reply.")
    retrieval_collection: Name | None = unsent("Null for all documents.")
    retrieval_top_k: Annotated[int, Field(ge=1, le=20)] = unsent()


class NewIntent(IntentSettings):
    name: Name


class IntentPatch(IntentSettings, Patch):
    name: Name = unsent("Whatever refers to the intent follows a new name.")


class IntentOut(RowOut):
    name: str
    description: str
    dialogue_act: str
    context_requirements: list[str]
    only_after: list[str]
    action: str
    confirm: bool
    exact: bool
    retrieval_enabled: bool
    retrieval_collection: str | None
    retrieval_top_k: int
    slots: Annotated[list[SlotOut], BeforeValidator(lambda manager: list(manager.all()))]


@router.get("/domains/{slug}/intents", response=list[IntentOut], summary="List intents")
def list_intents(
    request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging], name: str = ""
) -> list[Intent]:
    """With a name, only the intent that has it."""
    rows = access.get_domain(request.user, slug).intents.prefetch_related("slots")
    return paging.of(rows.filter(name=name) if name else rows, request, response)


@router.post("/domains/{slug}/intents", response={201: IntentOut}, summary="Add an intent")
def add_intent(request: HttpRequest, slug: str, body: NewIntent) -> Status[Intent]:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    with domain.locked():
        intent = intents.create(domain, name=body.name, by=request.user)
        if settings := body.sent("name"):
            intents.update(intent, by=request.user, **settings)
    return Status(201, intent)


@router.get("/intents/{id}", response=IntentOut, summary="Read an intent")
def get_intent(request: HttpRequest, id: int) -> Intent:
    return access.get(request.user, Intent, id)


@router.patch("/intents/{id}", response=IntentOut, summary="Change an intent")
def change_intent(request: HttpRequest, id: int, body: IntentPatch) -> Intent:
    intent = access.get(request.user, Intent, id, need=Role.EDITOR)
    body.expect(intent)
    intents.update(intent, by=request.user, **body.sent())
    return access.get(request.user, Intent, id)  # a rename can change it a second time


@router.delete("/intents/{id}", response={204: None}, summary="Delete an intent")
def delete_intent(request: HttpRequest, id: int) -> Status[None]:
    """With its slots, utterances and replies."""
    intents.delete(access.get(request.user, Intent, id, need=Role.EDITOR), by=request.user)
    return Status(204, None)


@router.post("/intents/{id}/slots", response={201: SlotOut}, summary="Add a slot")
def add_slot(request: HttpRequest, id: int, body: NewSlot) -> Status[Slot]:
    intent = access.get(request.user, Intent, id, need=Role.EDITOR)
    with intent.domain.locked():
        slot = slots.add(intent, name=body.name, by=request.user)
        if settings := body.sent("name"):
            slots.update(slot, by=request.user, **settings)
    return Status(201, slot)


@router.patch("/slots/{id}", response=SlotOut, summary="Change a slot")
def change_slot(request: HttpRequest, id: int, body: SlotPatch) -> Slot:
    slot = access.get(request.user, Slot, id, need=Role.EDITOR)
    body.expect(slot)
    slots.update(slot, by=request.user, **body.sent())
    return access.get(request.user, Slot, id)


@router.delete("/slots/{id}", response={204: None}, summary="Delete a slot")
def delete_slot(request: HttpRequest, id: int) -> Status[None]:
    """With its tags."""
    slots.delete(access.get(request.user, Slot, id, need=Role.EDITOR), by=request.user)
    return Status(204, None)
