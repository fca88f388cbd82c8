"""What a domain holds besides its corpus and settings. Each entry of SECTIONS is one file in its zip."""

import hashlib
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from operator import attrgetter
from pathlib import PurePath
from typing import Annotated, Any, ClassVar, Literal, Self

from django.core.files.base import ContentFile
from django.db.models import QuerySet
from django.utils.text import slugify
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from engine import limits
from engine.results import Kind
from intents import transactions
from intents.models import Domain, Row, SavedConversation, SavedTurn, Source
from intents.models.fields import storable
from intents.models.retrieval import Correction
from intents.models.tests import MOST_TURNS, MOST_WORDS
from intents.models.todos import Todo
from intents.services import files
from intents.services.merging import Chunk

Text = Annotated[str, AfterValidator(storable)]
Name = Annotated[Text, Field(max_length=limits.NAME_CHARACTERS)]
Message = Annotated[Text, Field(max_length=limits.MESSAGE_CHARACTERS)]
_PASSWORD = re.compile(r"(?<=://)[^/?#]*@")  # with its user name
_DELETED_KEY, _DELETED_ID = "deleted", -1  # a test of a deleted document goes on failing


class Place:
    """The domain that records are put into, once its intents are there, and the files that came with them."""

    def __init__(self, domain: Domain, attached: Mapping[str, bytes]) -> None:
        self.domain, self.attached = domain, attached

    @cached_property
    def intents(self) -> dict[str, int]:
        return dict(self.domain.intents.values_list("name", "pk"))

    @cached_property
    def sources(self) -> dict[str, int]:
        return {SavedSource.of(row).key: row.pk for row in self.domain.sources.all()}


class Record(BaseModel):
    """A row as a zip holds it. It lists its fields, so that a new column never leaves by accident."""

    model_config = ConfigDict(frozen=True)
    MODEL: ClassVar[type[Row]]

    @classmethod
    def rows(cls, domain: Domain) -> QuerySet[Any]:
        rows: QuerySet[Any] = cls.MODEL._default_manager.all()
        return rows.filter(domain=domain)

    @classmethod
    def of(cls, row: Any, **links: Any) -> Self:
        copied = {name: getattr(row, name) for name in cls.model_fields.keys() - links.keys()}
        return cls.model_construct(**copied, **links)

    @classmethod
    def attachments(cls, row: Any) -> dict[str, bytes]:
        return {}

    @property
    def key(self) -> Hashable:
        """Equal for a record and the row that it would repeat."""
        return self.model_dump_json()

    @property
    def content(self) -> Hashable:
        """Equal only if replacing that row with this record would change nothing that matters."""
        return self.key

    def to_row(self, place: Place) -> Row:
        raise NotImplementedError

    def parts(self, row: Any, place: Place) -> list[Row]:
        """The rows that belong to its row, once that is saved."""
        return []


class SavedSource(Record):
    MODEL = Source

    title: Name = ""
    collection: Name = ""
    url: Annotated[Text, Field(pattern=r"^$|^(?i)https?://")] = ""
    filename: Text = ""
    original: str = ""  # its path in the zip
    refresh_hours: Source.Refresh = Source.Refresh.BY_HAND
    markdown: Text = ""
    uncorrected: Text | None = None
    found_title: Text = ""
    read_at: AwareDatetime | None = None

    @classmethod
    def of(cls, row: Source, **links: Any) -> Self:
        name = PurePath(row.filename)
        path = f"sources/{row.pk}-{slugify(name.stem)[:60]}.{slugify(name.suffix)[:10] or 'original'}"
        url = _PASSWORD.sub("", row.url)
        return super().of(row, url=url, original=path, refresh_hours=Source.Refresh(row.refresh_hours))

    @classmethod
    def attachments(cls, row: Source) -> dict[str, bytes]:
        if not row.original.storage.exists(row.original.name or ""):  # a URL that was never fetched
            return {}
        with row.original.open() as file:
            return {cls.of(row).original: file.read()}

    @property
    def key(self) -> str:
        same = [self.url] if self.url else [self.title, self.filename, self.markdown]
        return hashlib.sha256(repr([self.collection, *same]).encode()).hexdigest()[:16]

    @property
    def content(self) -> Hashable:
        return self.model_dump_json(exclude={"original", "read_at"})

    def to_row(self, place: Place) -> Row:
        row = Source(domain=place.domain, **self.model_dump(exclude={"original"}))
        row.state = Source.State.READY if self.markdown else Source.State.WAITING
        row.tried_at = self.read_at
        content = place.attached.get(self.original)
        if content is None:
            content, row.filename = (
                row.as_read.encode(),
                self.filename and f"{PurePath(self.filename).stem}.md",
            )
        row.original = files.store(place.domain, "sources", ContentFile(content))
        return row


class SavedCorrection(Record):
    MODEL = Correction

    source: str  # its key
    passage: Text
    headings: list[Text] = []
    question: Text = ""

    @classmethod
    def rows(cls, domain: Domain) -> QuerySet[Any]:
        return super().rows(domain).prefetch_related("source")

    @classmethod
    def of(cls, row: Correction, **links: Any) -> Self:
        return super().of(row, source=SavedSource.of(row.source).key)

    def to_row(self, place: Place) -> Row:
        source = place.sources[self.source]
        return Correction(domain=place.domain, source_id=source, **self.model_dump(exclude={"source"}))


class SavedTodo(Record):
    MODEL = Todo

    intent: Text | None = None
    where: Text
    what: Text
    done: bool = False

    @classmethod
    def rows(cls, domain: Domain) -> QuerySet[Any]:
        return super().rows(domain).select_related("intent")

    @classmethod
    def of(cls, row: Todo, **links: Any) -> Self:
        return super().of(row, intent=row.intent.name if row.intent else None)

    @property
    def key(self) -> Hashable:
        return self.intent, self.what  # not its place, which moves when the file is edited or renamed

    def to_row(self, place: Place) -> Row:
        intent = place.intents.get(self.intent or "")
        return Todo(domain=place.domain, intent_id=intent, **self.model_dump(exclude={"intent"}))


class _TestTurn(BaseModel):
    text: Annotated[Message, Field(pattern=r"\S")]
    day: date
    kind: Kind | Literal[""] = ""
    intent: Name = ""
    slots: list[tuple[Name, Text]] = []
    no_other_slots: bool = False
    words: Annotated[list[Message], Field(max_length=MOST_WORDS)] = []
    source: str = ""  # its key


class SavedTest(Record):
    MODEL = SavedConversation

    title: Name
    turns: Annotated[list[_TestTurn], Field(max_length=MOST_TURNS)]

    @classmethod
    def rows(cls, domain: Domain) -> QuerySet[Any]:
        return domain.saved_conversations.prefetch_related("turns")

    @classmethod
    def of(cls, row: SavedConversation, **links: Any) -> Self:
        turns = row.turns.all()
        cited = row.domain.sources.filter(pk__in=[turn.source for turn in turns if turn.source])
        keys = {None: ""} | {source.pk: SavedSource.of(source).key for source in cited}
        fields = (vars(turn) | {"source": keys.get(turn.source, _DELETED_KEY)} for turn in turns)
        return super().of(row, turns=list(map(_TestTurn.model_validate, fields)))

    def to_row(self, place: Place) -> Row:
        return SavedConversation(domain=place.domain, title=self.title)

    def parts(self, row: SavedConversation, place: Place) -> list[Row]:
        return [
            SavedTurn(
                domain=place.domain,
                conversation=row,
                source=place.sources.get(turn.source, _DELETED_ID) if turn.source else None,
                **turn.model_dump(exclude={"source"}),
            )
            for turn in self.turns
        ]


# A record may refer to those of the sections above its own.
SECTIONS: dict[str, type[Record]] = {
    "sources": SavedSource,
    "corrections": SavedCorrection,
    "todos": SavedTodo,
    "tests": SavedTest,
}


def compare(
    domain: Domain, name: str, records: Iterable[Record], *, exact: bool
) -> tuple[list[Record], list[int]]:
    """The records that the domain lacks, and the ids of the rows that the records lack."""
    shape, key_of = SECTIONS[name], attrgetter("content" if exact else "key")
    present = [(key_of(shape.of(row)), row.pk) for row in shape.rows(domain)]
    unmatched, missing = Counter(key for key, _ in present), []
    for record in records:
        if unmatched[key := key_of(record)]:
            unmatched[key] -= 1
        else:
            missing.append(record)
    surplus = []
    for key, pk in reversed(present):
        if unmatched[key]:
            unmatched[key] -= 1
            surplus.append(pk)
    return missing, surplus


def merge(place: Place, name: str, records: Sequence[Record], chunk: Chunk, *, clear: bool) -> None:
    missing, surplus = compare(place.domain, name, records, exact=clear)
    for ids in transactions.batches(surplus if clear else []):
        with chunk(1.0) as change:
            change.delete_all(SECTIONS[name].MODEL._default_manager.filter(pk__in=ids))
    for batch in transactions.batches(missing):
        rows = [record.to_row(place) for record in batch]
        with chunk(1.0) as change:
            change.save_all(rows)
            change.save_all(
                part for one, row in zip(batch, rows, strict=True) for part in one.parts(row, place)
            )
