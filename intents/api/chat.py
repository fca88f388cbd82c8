from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import Header, Router, Schema
from pydantic import AfterValidator

from engine.results import Json
from intents import access
from intents.errors import Conflict, NotFound
from intents.models import Conversation, Domain
from intents.selectors import versions
from intents.services import chat

router = Router(tags=["chat"])

# The rest of a stored answer explains it, which is for authors.
_PUBLIC = ("reply", "kind", "intent", "intents", "slots", "passages", "buttons", "handed_over")
_KEY = Header("", alias="Idempotency-Key")  # type: ignore[type-arg]
_NOT_TRAINED = "This domain has no live version yet. Train it first."


class Message(Schema):
    text: Annotated[str, AfterValidator(chat.clean)]


class ChatMessage(Message):
    conversation: UUID | None = None


@router.post("/domains/{slug}/parse")
def parse(request: HttpRequest, slug: str, body: Message) -> Json:
    version = versions.live(access.get_domain(request.user, slug))
    if version is None:
        raise Conflict(_NOT_TRAINED, "not-trained")
    return chat.parse(version, text=body.text).to_json()


@router.post("/domains/{slug}/chat")
def say(request: HttpRequest, slug: str, body: ChatMessage, key: str = _KEY) -> Json:
    domain = access.get_domain(request.user, slug)
    conversation, version = _conversation(request, domain, body.conversation), versions.live(domain)
    if version is None and domain.intents.exists():  # a domain of documents alone needs no training
        raise Conflict(_NOT_TRAINED, "not-trained")
    turn = chat.say(conversation, text=body.text, version=version, key=key)
    return {**{name: turn.answer[name] for name in _PUBLIC}, "conversation": turn.conversation_id}


def _conversation(request: HttpRequest, domain: Domain, id: UUID | None) -> Conversation:
    if id is None:
        return chat.start(domain, by=request.user, channel=Conversation.Channel.API)
    try:
        return domain.conversations.get(pk=id, by=request.user.pk, channel=Conversation.Channel.API)
    except Conversation.DoesNotExist:
        message = "There is no such conversation. Leave the field out to start one."
        raise NotFound(message, "not-found", field="conversation") from None
