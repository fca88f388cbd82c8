from django import forms
from django.http import HttpRequest

from engine import limits
from engine.results import Json
from intents import access
from intents.models import Intent, Reply, Role
from intents.services import replies
from intents.web import writes

_FIELDS: dict[str, forms.Field] = {
    "text": writes.text(),
    "conditions": writes.Pairs(required=False, max_length=limits.NAME_CHARACTERS),
    "samples": writes.Pairs(required=False, max_length=limits.REPLY_CHARACTERS),
    "previous_intent": writes.optional(),
    "outcome": forms.TypedChoiceField(choices=Reply.Outcome.choices, required=False, empty_value=None),
    "buttons": writes.Chips(max_length=limits.NAME_CHARACTERS),
}


@writes.write
def add(request: HttpRequest, pk: int) -> None:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    replies.add(intent, text=request.POST.get("text", ""), by=request.user)


@writes.write
def save(request: HttpRequest, pk: int) -> None:
    reply = access.get(request.user, Reply, pk, need=Role.EDITOR)
    fields = writes.edited(request, reply, _FIELDS)
    (replies.reword if "text" in fields else replies.update)(reply, by=request.user, **fields)


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    reply = access.get(request.user, Reply, pk, need=Role.EDITOR)
    return writes.undoable(replies.delete(reply, by=request.user))
