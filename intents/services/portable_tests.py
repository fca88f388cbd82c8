"""Saved conversations as plain JSON, for the zip of a whole domain. A document is named by a key there."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Literal

from django.db.models import QuerySet
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from engine import limits
from engine.results import Json, Kind
from intents import history
from intents.models import Domain, SavedConversation, SavedTurn
from intents.models.fields import storable
from intents.models.tests import MOST_TURNS, MOST_WORDS

_Text = Annotated[str, Field(max_length=limits.MESSAGE_CHARACTERS), AfterValidator(storable)]
_Name = Annotated[str, Field(max_length=limits.NAME_CHARACTERS), AfterValidator(storable)]
_NO_SOURCE, _GONE = -1, "deleted"  # a test of a deleted document goes on failing

Rows = tuple[SavedConversation, list[SavedTurn]]


class PortableTurn(BaseModel):
    model_config = ConfigDict(frozen=True)

    text: Annotated[_Text, Field(pattern=r"\S")]
    day: date
    kind: Kind | Literal[""] = ""
    intent: _Name = ""
    slots: list[tuple[_Name, Annotated[str, AfterValidator(storable)]]] = []
    no_other_slots: bool = False
    words: Annotated[list[_Text], Field(max_length=MOST_WORDS)] = []
    source: str = ""


class PortableConversation(BaseModel):
    title: _Name
    turns: Annotated[list[PortableTurn], Field(max_length=MOST_TURNS)]


def rows(domain: Domain) -> QuerySet[SavedConversation]:
    return domain.saved_conversations.prefetch_related("turns")


def to_json(conversation: SavedConversation, source_keys: Mapping[int, str]) -> Json:
    def portable(turn: SavedTurn) -> PortableTurn:
        fields = {name: getattr(turn, name) for name in PortableTurn.model_fields}
        return PortableTurn(**fields | {"source": source_keys.get(turn.source, _GONE) if turn.source else ""})

    turns = [portable(turn) for turn in conversation.turns.all()]
    return PortableConversation(title=conversation.title, turns=turns).model_dump(mode="json")


def from_json(domain: Domain, stored: Json, source_ids: Mapping[str, int]) -> Rows:
    """Unsaved rows. Raises pydantic's ValidationError."""
    read = PortableConversation.model_validate(stored)
    conversation = SavedConversation(domain=domain, title=read.title)
    return conversation, [
        SavedTurn(
            domain=domain,
            conversation=conversation,
            source=source_ids.get(turn.source, _NO_SOURCE) if turn.source else None,
            **turn.model_dump(exclude={"source"}),
        )
        for turn in read.turns
    ]


def save_all(change: history.Recorder, made: Sequence[Rows]) -> None:
    change.save_all(conversation for conversation, _ in made)
    change.save_all(turn for _, turns in made for turn in turns)
