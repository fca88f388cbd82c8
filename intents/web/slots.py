from django import forms
from django.http import HttpRequest

from engine import limits
from engine.results import Json
from intents import access
from intents.models import Intent, Role, Slot
from intents.services import slots
from intents.web import writes

_FIELDS: dict[str, forms.Field] = {
    "name": writes.text(),
    "type": forms.CharField(max_length=limits.NAME_CHARACTERS),
    "required": writes.switch(),
    "prompt": writes.text(limits.REPLY_CHARACTERS),
    "remember": writes.switch(),
    "buttons": writes.Chips(max_length=limits.NAME_CHARACTERS),
}


@writes.write
def add(request: HttpRequest, pk: int) -> None:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    slots.add(intent, name=request.POST.get("name", ""), by=request.user)


@writes.write
def save(request: HttpRequest, pk: int) -> Json | None:
    slot = access.get(request.user, Slot, pk, need=Role.EDITOR)
    fields = writes.edited(request, slot, _FIELDS)
    change = slots.update(slot, by=request.user, **fields)
    return writes.undoable(change) if "name" in fields else None


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    return writes.undoable(
        slots.delete(access.get(request.user, Slot, pk, need=Role.EDITOR), by=request.user)
    )
