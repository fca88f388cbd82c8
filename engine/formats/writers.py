"""The formats that a corpus can be exported to, and what each cannot hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pkgutil import resolve_name

from engine.corpus import TEXT, Behaviour, Corpus, Reply, Slot, Utterance
from engine.formats import collector
from engine.formats.draft import means_out_of_scope


def _utterances(corpus: Corpus) -> Iterator[Utterance]:
    return (utterance for intent in corpus.intents for utterance in intent.utterances)


def _replies(corpus: Corpus) -> Iterator[Reply]:
    return (reply for intent in corpus.intents for reply in intent.replies)


def _slots(corpus: Corpus) -> Iterator[Slot]:
    return (slot for intent in corpus.intents for slot in intent.slots)


# By key: what one is called, what several are called, and how many a corpus has.
_FEATURES: dict[str, tuple[str, str, Callable[[Corpus], int]]] = {
    "replies": ("reply", "replies", lambda c: sum(r.outcome != "failure" for r in _replies(c))),
    "drafts": (
        "intent without utterances",
        "intents without utterances",
        lambda c: sum(not i.utterances for i in c.intents),
    ),
    "spans": ("marked slot value", "marked slot values", lambda c: sum(len(u.spans) for u in _utterances(c))),
    "tests": (
        "test-only utterance",
        "test-only utterances",
        lambda c: sum(u.test_only for u in (*_utterances(c), *c.out_of_scope)),
    ),
    "slot_types": ("slot type", "slot types", lambda c: len(c.slot_types)),
    "closed": (
        "list's limit to its own values",
        "lists' limits to their own values",
        lambda c: sum(t.closed for t in c.slot_types),
    ),
    "typed": ("slot's type", "slots' types", lambda c: sum(s.type != TEXT for s in _slots(c))),
    "times": ("slot's time type", "slots' time type", lambda c: sum(s.type == "time" for s in _slots(c))),
    "required": (
        "required slot's question",
        "required slots' questions",
        lambda c: sum(s.required for s in _slots(c)),
    ),
    "remember": ("slot's memory", "slots' memory", lambda c: sum(s.remember for s in _slots(c))),
    "conditions": (
        "reply's condition",
        "replies' conditions",
        lambda c: sum(bool(r.conditions) for r in _replies(c)),
    ),
    "buttons": (
        "reply's quick replies",
        "replies' quick replies",
        lambda c: sum(bool(r.buttons) for r in _replies(c)),
    ),
    "previous": (
        "link to a previous intent",
        "links to a previous intent",
        lambda c: sum(bool(one.previous_intent) for group in (_utterances(c), _replies(c)) for one in group),
    ),
    "only_after": (
        "intent's “only after”",
        "intents' “only after”",
        lambda c: sum(bool(i.only_after) for i in c.intents),
    ),
    "actions": ("action", "actions", lambda c: sum(bool(i.action) for i in c.intents)),
    "failures": (
        "reply for a failed action",
        "replies for a failed action",
        lambda c: sum(r.outcome == "failure" for r in _replies(c)),
    ),
    "passages": (
        "intent's passages",
        "intents' passages",
        lambda c: sum(i.retrieval.enabled for i in c.intents),
    ),
    "descriptions": ("description", "descriptions", lambda c: sum(bool(i.description) for i in c.intents)),
    "names": (
        "intent whose name reads as out of scope",
        "intents whose names read as out of scope",
        lambda c: sum(means_out_of_scope(i.name) for i in c.intents),
    ),
}


@dataclass(frozen=True, slots=True)
class Writer:
    name: str
    label: str
    suffix: str
    media_type: str
    _function: str  # by name, so that its libraries load only when it is used
    _holds: str | None  # keys of _FEATURES; None: everything

    @collector.paused()
    def write(self, corpus: Corpus) -> bytes:
        return resolve_name(f"engine.formats.{self._function}")(corpus)

    def losses(self, corpus: Corpus) -> list[str]:
        """What this format cannot hold of this corpus, such as "3 slot types"."""
        if self._holds is None:
            return []
        held = self._holds.split()
        lost = [
            f"{number:,} {one if number == 1 else several}"
            for key, (one, several, count) in _FEATURES.items()
            if key not in held and (number := count(corpus))
        ]
        return [*lost, "the conversation settings"] if corpus.behaviour != Behaviour() else lost


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TABLE = "replies drafts spans closed times"  # the last two are counted with the types
_RASA = "replies drafts spans slot_types typed required conditions buttons"
WRITERS = {
    writer.name: writer
    for writer in (
        Writer("nlg_intents", "nlg_intents.json", ".json", "application/json", "nlg_intents:write", None),
        Writer(
            "jsonl",
            "JSON Lines",
            ".jsonl",
            "application/jsonl",
            "jsonl:write",
            "spans names closed times conditions buttons",
        ),
        Writer("csv", "CSV", ".csv", "text/csv", "tables.writer:write_csv", _TABLE),
        Writer("xlsx", "Excel", ".xlsx", _XLSX, "tables.writer:write_xlsx", _TABLE),
        Writer("rasa", "Rasa YAML", ".yml", "application/yaml", "rasa.writer:write", _RASA),
        Writer(
            "neuralnine",
            "intents.json",
            ".json",
            "application/json",
            "neuralnine:write",
            "replies drafts only_after closed times",
        ),
    )
}
