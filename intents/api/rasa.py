"""Rasa's two endpoints in Rasa's shapes, so that its clients need only a new address."""

from typing import Annotated
from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field, StrictInt

from engine import limits
from engine.results import Parse
from intents.api import chat
from intents.api.auth import ChatBearer, ChatQuery, grant
from intents.errors import Refused
from intents.services import chat as conversing
from intents.services import senders
from intents.services.chat_access import Grant

router = Router(tags=["Rasa clients"], auth=[ChatBearer(), ChatQuery()])

_DECLINED = "nlu_fallback"
_RESTARTS = ("/restart", "/session_start")


class RasaMessage(BaseModel):
    sender: Annotated[str, Field(max_length=limits.NAME_CHARACTERS)] | StrictInt | None = Field(
        None, description="Names the conversation, for this token. Left out, the message starts its own."
    )
    message: str = Field(min_length=1, max_length=limits.MESSAGE_CHARACTERS)


class RasaButton(BaseModel):
    title: str
    payload: str


class RasaReply(BaseModel):
    recipient_id: str
    text: str
    buttons: list[RasaButton] = []


class RasaIntent(BaseModel):
    name: str
    confidence: float


class RasaEntity(BaseModel):
    entity: str
    start: int
    end: int
    value: str = Field(description="Resolved where the slot’s type allows: a date is YYYY-MM-DD.")
    extractor: str


class RasaParse(BaseModel):
    text: str
    intent: RasaIntent = Field(description=f"Named {_DECLINED} when the text is out of scope.")
    intent_ranking: list[RasaIntent]
    entities: list[RasaEntity]


@router.post(
    "/domains/{slug}/rasa/webhooks/rest/webhook",
    response=list[RasaReply],
    exclude_defaults=True,
    summary="Send a message, as to Rasa’s REST channel",
)
def rasa_say(
    request: HttpRequest, slug: str, body: RasaMessage, stream: bool = False
) -> list[RasaReply] | HttpResponse:
    """A message such as /book{"city": "Oslo"} states its intent and slots, and /restart makes the bot forget
    the conversation. With stream, each reply is a line."""
    replies = _replies(grant(request), body)
    if not stream:
        return replies
    lines = (f"{reply.model_dump_json(exclude_defaults=True)}\n" for reply in replies)
    return HttpResponse(lines, content_type="text/event-stream")


def _replies(granted: Grant, body: RasaMessage) -> list[RasaReply]:
    sender = uuid4().hex if body.sender in (None, "") else str(body.sender)
    if not body.message.strip():
        raise Refused("The message is empty. Send a word or more.", field="message")
    chat.require_answering(granted)
    if body.message.strip() in _RESTARTS:
        senders.restart(granted, sender)
        return []
    answer = senders.say(granted, sender, text=body.message).answer
    buttons = [RasaButton(title=title, payload=title) for title in answer["buttons"]]
    return [RasaReply(recipient_id=sender, text=answer["reply"], buttons=buttons)]


@router.post("/domains/{slug}/rasa/model/parse", response=RasaParse, summary="Parse a text, as Rasa does")
def rasa_parse(request: HttpRequest, slug: str, body: chat.Message) -> RasaParse:
    granted = grant(request)
    parse = _stated(granted, body.text) or chat.parsed(granted, body.text)
    ranking = [RasaIntent(name=guess.intent, confidence=guess.confidence) for guess in parse.ranking]
    if not parse.in_scope:
        ranking.insert(0, RasaIntent(name=_DECLINED, confidence=1 - parse.confidence))
    entities = [
        RasaEntity(
            entity=slot.name,
            start=slot.start,
            end=slot.end,
            value=slot.value if slot.resolved is None else str(slot.resolved),
            extractor="IntentStudio",
        )
        for slot in parse.slots
    ]
    return RasaParse(text=body.text, intent=ranking[0], intent_ranking=ranking, entities=entities)


def _stated(granted: Grant, text: str) -> Parse | None:
    if not (granted.version and text.lstrip().startswith("/")):
        return None
    from engine.dialogue import payloads

    return payloads.parse(conversing.bot(granted.domain, granted.version), conversing.clean(text))
