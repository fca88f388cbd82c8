from typing import Annotated
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import Header, Router, Status
from pydantic import AfterValidator, BaseModel, Field, StrictInt

from engine import limits
from engine.results import Json, Kind, Parse, Resolved
from intents.api.auth import ChatBearer, grant
from intents.errors import Conflict, NotFound
from intents.models import Conversation
from intents.services import chat, sharing
from intents.services.chat_access import Grant

router = Router(tags=["Chat"], auth=ChatBearer())

_KEY = Header("", alias="Idempotency-Key", description="A repeat with the same key gets the stored answer.")  # type: ignore[type-arg]
_NOT_TRAINED = "This domain has no live version yet. Train it first."
_LENGTH: Json = {"minLength": 1, "maxLength": limits.MESSAGE_CHARACTERS}

Said = Annotated[str, AfterValidator(chat.clean), Field(json_schema_extra=_LENGTH)]


class Message(BaseModel):
    text: Said


class ChatMessage(Message):
    conversation: UUID | None = Field(None, description="From an earlier answer. Leave it out to start one.")


class Guess(BaseModel):
    intent: str
    confidence: float


class SlotValue(BaseModel):
    name: str
    start: int
    end: int
    value: str = Field(description="As typed.")
    resolved: Resolved | None = Field(description="Null if the text is no value of the slot’s type.")


class Parsed(BaseModel):
    intent: str = Field(description="The best, even when declined.")
    confidence: float
    in_scope: bool
    ranking: list[Guess] = Field(description="The best five.")
    slots: list[SlotValue]


class Passage(BaseModel):
    text: str
    source: str
    title: str
    headings: list[str]
    score: float
    line: int
    page: int | None
    url: str = Field(description="For a token that only chats, empty if it is private or has a query.")


class Answer(BaseModel):
    reply: str
    kind: Kind
    intent: str | None
    intents: list[str] = Field(description="All that this turn acted on.")
    slots: dict[str, Resolved]
    passages: list[Passage]
    buttons: list[str] = Field(description="Quick replies. Send one back as the next text.")
    handed_over: bool = Field(description="True from the turn that sent the conversation to a person.")
    conversation: UUID
    turn: int


class Thumb(BaseModel):
    thumb: Annotated[StrictInt, Field(ge=-1, le=1, description="1 is up, -1 is down, and 0 takes it back.")]


# The rest of a stored answer explains it, which is for authors.
_PUBLIC = [name for name in Answer.model_fields if name not in ("conversation", "turn")]


@router.post("/domains/{slug}/chat", response=Answer, summary="Send a message")
def say(request: HttpRequest, slug: str, body: ChatMessage, key: str = _KEY) -> HttpResponse:
    """The live version answers. Only the token that started a conversation can continue it."""
    granted = grant(request)
    conversation = _conversation(granted, body.conversation)
    require_answering(granted)
    turn = chat.say(conversation, text=body.text, version=granted.version, key=key)
    public = {name: turn.answer[name] for name in _PUBLIC}
    if granted.chat_only:  # such a token may stand in a public page
        public["passages"] = [one | {"url": sharing.public_address(one["url"])} for one in public["passages"]]
    return JsonResponse({**public, "conversation": turn.conversation_id, "turn": turn.pk})


@router.post("/domains/{slug}/parse", response=Parsed, summary="Find a text’s intent and slots")
def parse(request: HttpRequest, slug: str, body: Message) -> Json:
    """From the live version. Nothing is stored, and no action runs."""
    return parsed(grant(request), body.text).to_json()


# Under its conversation, because a turn's id can be guessed, and a page's visitors share one token.
@router.post(
    "/domains/{slug}/conversations/{id}/turns/{turn}/thumb", response=Thumb, summary="Rate an answer"
)
def rate(request: HttpRequest, slug: str, id: UUID, turn: int, body: Thumb) -> Thumb:
    """A thumb down sends the message to the inbox."""
    rated = _conversation(grant(request), id).turns.filter(pk=turn).first()
    if rated is None:
        raise Http404("This conversation has no such turn.")
    chat.rate(rated, body.thumb)
    return body


@router.delete("/domains/{slug}/conversations/{id}", response={204: None}, summary="Erase a conversation")
def erase(request: HttpRequest, slug: str, id: UUID) -> Status[None]:
    """For good, with its turns and files."""
    chat.erase(_conversation(grant(request), id))
    return Status(204, None)


def parsed(granted: Grant, text: str) -> Parse:
    if granted.version is None:
        raise Conflict(_NOT_TRAINED, "not-trained")
    return chat.parse(granted.version, text=text)


def require_answering(granted: Grant) -> None:
    if granted.version is None and granted.domain.intents.exists():  # documents alone need no training
        raise Conflict(_NOT_TRAINED, "not-trained")


def _conversation(granted: Grant, id: UUID | None) -> Conversation:
    if id is None:
        new = chat.start(granted.domain, channel=Conversation.Channel.API, owner_key=granted.owner_key)
        new.by_id = granted.user_id
        return new
    if (found := granted.conversation(id)) and found.owner_key == granted.owner_key:
        return found
    message = "This token has no such conversation. A message without one starts a new one."
    raise NotFound(message, "not-found", field="conversation")
