"""What the engine answers, as frozen values. Each `to_json` is the shape that the commands and API print."""

from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]
Resolved = str | int | float
Kind = Literal["reply", "ask", "confirm", "action", "document", "cancelled", "fallback"]
Origin = Literal["generated", "authored"]


@dataclass(frozen=True, slots=True)
class Guess:
    intent: str
    confidence: float


@dataclass(frozen=True, slots=True)
class SlotValue:
    name: str
    start: int
    end: int
    value: str  # as typed
    resolved: Resolved | None  # None: the text is no value of the slot's type


@dataclass(frozen=True, slots=True)
class Parse:
    ranking: tuple[Guess, ...]  # best first, never empty
    in_scope: bool
    slots: tuple[SlotValue, ...] = ()

    @property
    def intent(self) -> str:
        return self.ranking[0].intent

    @property
    def confidence(self) -> float:
        return self.ranking[0].confidence

    def to_json(self) -> Json:
        return {
            "intent": self.intent,
            "confidence": self.confidence,
            "in_scope": self.in_scope,
            "ranking": [{"intent": guess.intent, "confidence": guess.confidence} for guess in self.ranking],
            "slots": [
                {"name": s.name, "start": s.start, "end": s.end, "value": s.value, "resolved": s.resolved}
                for s in self.slots
            ],
        }


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    origin: Origin
    buttons: tuple[str, ...] = ()

    def to_json(self) -> Json:
        return {"text": self.text, "origin": self.origin}


@dataclass(frozen=True, slots=True)
class Passage:
    text: str  # plain text
    source: str  # the document's id
    title: str
    headings: tuple[str, ...]
    score: float
    line: int  # where its block starts in the document's Markdown, counting from 1
    page: int | None = None
    url: str = ""

    def to_json(self) -> Json:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True, slots=True)
class Answer:
    passage: Passage | None  # the best, even when declined; None when nothing matches at all
    answered: bool

    def to_json(self) -> Json:
        text, source = (self.passage.text, self.passage.source) if self.passage else ("", None)
        return {"text": text, "source": source, "answered": self.answered}


@dataclass(frozen=True, slots=True)
class Turn:
    reply: str
    kind: Kind
    state: Json  # plain JSON; hand it to the next `respond`
    intent: str | None = None
    intents: tuple[str, ...] = ()  # all that were acted on, in order
    slots: dict[str, Resolved] = field(default_factory=dict)
    passages: tuple[Passage, ...] = ()
    buttons: tuple[str, ...] = ()
    # Why this answer.
    parse: Parse | None = None
    threshold: float = 0.0
    origin: Origin | None = None
    previous_intent: str | None = None
    remembered: dict[str, Resolved] = field(default_factory=dict)
    milliseconds: float = 0.0

    def to_json(self) -> Json:
        return {
            "reply": self.reply,
            "kind": self.kind,
            "intent": self.intent,
            "intents": list(self.intents),
            "slots": self.slots,
            "passages": [passage.to_json() for passage in self.passages],
            "buttons": list(self.buttons),
        }


@dataclass(frozen=True, slots=True)
class Progress:
    """A step of a long job. With a `note`, also a line for its log."""

    stage: str
    fraction: float  # of the whole job, from 0 to 1
    note: str = ""
