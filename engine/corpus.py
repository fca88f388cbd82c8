"""What an author writes, as frozen values. Anything here may be unfinished; `checks` says what is missing."""

from dataclasses import dataclass
from typing import Literal

# Ordered (name, value) pairs: hashable, and their order survives PostgreSQL's jsonb.
Pairs = tuple[tuple[str, str], ...]
Outcome = Literal["success", "failure"]

TEXT = "string"
BUILT_IN_TYPES = (TEXT, "number", "date", "time", "email")


def base_language(code: str) -> str:
    """ "pt" for pt-BR and pt_BR."""
    return code.replace("_", "-").partition("-")[0].lower()


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """Where a slot's value stands in an utterance, in code points, `end` excluded."""

    start: int
    end: int
    slot: str


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str
    spans: tuple[Span, ...] = ()  # in order, never overlapping
    previous_intent: str | None = None  # what the conversation was about when it was said
    test_only: bool = False
    pattern: str = ""  # the pattern that it was expanded from, if any

    @property
    def values(self) -> Pairs:
        return tuple((span.slot, self.text[span.start : span.end]) for span in self.spans)


@dataclass(frozen=True, slots=True)
class Reply:
    """A wording with `{slot}` placeholders, said when all of its conditions hold."""

    text: str
    conditions: Pairs = ()  # slot values that it needs but does not say
    previous_intent: str | None = None
    outcome: Outcome | None = None  # of the intent's action; None counts as success
    samples: Pairs = ()  # a value for each placeholder, for previews and for export
    count: int = 1  # how often an imported corpus used this wording
    buttons: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    type: str = TEXT  # built in, or a slot type's name; any other name reads as text
    required: bool = False
    prompt: str = ""  # empty: the domain's built-in question
    remember: bool = False  # the value lasts for the conversation, not only for its task
    buttons: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Retrieval:
    """Passages to show beside an intent's reply."""

    enabled: bool = False
    collection: str | None = None  # None: all of the domain's sources
    top_k: int = 3


@dataclass(frozen=True, slots=True)
class Intent:
    name: str
    description: str = ""
    dialogue_act: str = "inform"
    slots: tuple[Slot, ...] = ()
    utterances: tuple[Utterance, ...] = ()
    replies: tuple[Reply, ...] = ()
    context_requirements: tuple[str, ...] = ()
    retrieval: Retrieval = Retrieval()
    exact: bool = False  # replies are said as written, not generated
    action: str = ""  # only a name: the host supplies the function or webhook
    confirm: bool = False  # ask before the action runs
    only_after: tuple[str, ...] = ()  # empty: allowed after anything


@dataclass(frozen=True, slots=True)
class ListValue:
    name: str
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SlotType:
    """A list of values, a regular expression, or both."""

    name: str
    values: tuple[ListValue, ...] = ()
    closed: bool = False  # nothing outside the list is accepted
    pattern: str = ""


@dataclass(frozen=True, slots=True)
class Behaviour:
    """How a bot converses. A change here needs no training."""

    time_zone: str = "UTC"
    temperature: float = 0.7
    intent_threshold: float | None = None  # None: the bundle's own
    answer_threshold: float | None = None  # None: the index's own
    answer_from_documents: bool = True
    phrases: Pairs = ()  # the author's wording of built-in phrases, by key


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    intents: tuple[Intent, ...] = ()
    language: str = "en"
    slot_types: tuple[SlotType, ...] = ()
    out_of_scope: tuple[Utterance, ...] = ()
    behaviour: Behaviour = Behaviour()


@dataclass(frozen=True, slots=True)
class Document:
    """A source's text, ready to be indexed."""

    id: str  # unique among the documents: a relative path without its suffix, or the host's key
    title: str
    markdown: str
    collection: str = ""
    url: str = ""
