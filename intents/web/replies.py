from django.http import HttpRequest

from engine.results import Json
from intents import access
from intents.models import Intent, Reply, Role
from intents.services import replies
from intents.web import writes


@writes.write
def add(request: HttpRequest, pk: int) -> None:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    replies.add(intent, text=request.POST.get("text", ""), by=request.user)


@writes.write
def save(request: HttpRequest, pk: int) -> None:
    reply = access.get(request.user, Reply, pk, need=Role.EDITOR)
    replies.reword(reply, by=request.user, **writes.edited(request, reply, {"text": writes.text()}))


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    reply = access.get(request.user, Reply, pk, need=Role.EDITOR)
    return writes.undoable(replies.delete(reply, by=request.user))
