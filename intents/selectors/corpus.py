"""A domain's rows as the engine's values, in a constant number of queries."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from django.db.models import Sum
from django.db.models.functions import Length

from engine import corpus as values
from engine.formats import collector
from intents.models import Domain, Reply, Slot, SlotType

if TYPE_CHECKING:
    from engine.retrieval import Correction

_CHARACTERS_A_ROW = 100


@collector.paused()
def load(domain: Domain) -> values.Corpus:
    utterances, slots, replies = _utterances(domain), _slots(domain), _replies(domain)
    return values.Corpus(
        name=domain.slug,
        language=domain.language,
        behaviour=domain.behaviour,
        out_of_scope=tuple(utterances[None]),
        slot_types=tuple(map(slot_type, domain.slot_types.all())),
        intents=tuple(
            values.Intent(
                name=row.name,
                description=row.description,
                dialogue_act=row.dialogue_act,
                slots=tuple(slots[row.pk]),
                utterances=tuple(utterances[row.pk]),
                replies=tuple(replies[row.pk]),
                context_requirements=tuple(row.context_requirements),
                retrieval=values.Retrieval(
                    row.retrieval_enabled, row.retrieval_collection, row.retrieval_top_k
                ),
                exact=row.exact,
                action=row.action,
                confirm=row.confirm,
                only_after=tuple(row.only_after),
            )
            for row in domain.intents.all()
        ),
    )


def is_within(domain: Domain, rows: int) -> bool:
    """Whether it has at most so many utterances, and as many replies. Long utterances count for several."""
    tables = (domain.utterances.all(), Reply.objects.filter(intent__domain=domain))
    if any(table.order_by()[rows:].exists() for table in tables):
        return False
    characters: int = domain.utterances.aggregate(all=Sum(Length("text"), default=0))["all"]
    return characters <= rows * _CHARACTERS_A_ROW


def slot_type(row: SlotType) -> values.SlotType:
    listed = tuple(values.ListValue(name, tuple(synonyms)) for name, synonyms in row.values)
    return values.SlotType(row.name, listed, row.closed, row.pattern)


def collections(domain: Domain) -> set[str]:
    return set(domain.sources.exclude(collection="").values_list("collection", flat=True))


def documents(domain: Domain) -> list[values.Document]:
    """A source that is being read again keeps its old text until then."""
    sources = domain.sources.exclude(markdown="")
    return [values.Document(str(s.pk), s.name, s.markdown, s.collection, s.url) for s in sources]


def corrections(domain: Domain) -> list["Correction"]:
    from engine.retrieval import Correction

    return [
        Correction(str(row.pk), str(row.source_id), row.passage, tuple(row.headings), row.question)
        for row in domain.corrections.all()
    ]


def _utterances(domain: Domain) -> dict[int | None, list[values.Utterance]]:
    found: dict[int | None, list[values.Utterance]] = defaultdict(list)
    rows = domain.utterances.values_list("intent", "text", "spans", "previous_intent", "test_only", "pattern")
    for intent, text, spans, previous_intent, test_only, pattern in rows:
        marked = tuple(values.Span(*span) for span in spans)
        found[intent].append(values.Utterance(text, marked, previous_intent, test_only, pattern))
    return found


def _slots(domain: Domain) -> dict[int, list[values.Slot]]:
    found = defaultdict(list)
    for row in Slot.objects.filter(intent__domain=domain):
        slot = values.Slot(row.name, row.type, row.required, row.prompt, row.remember, tuple(row.buttons))
        found[row.intent_id].append(slot)
    return found


def _replies(domain: Domain) -> dict[int, list[values.Reply]]:
    found = defaultdict(list)
    row: Any
    for row in Reply.objects.filter(intent__domain=domain).values_list(named=True):
        reply = values.Reply(
            text=row.text,
            conditions=tuple(map(tuple, row.conditions)),
            previous_intent=row.previous_intent,
            outcome=row.outcome,
            samples=tuple(map(tuple, row.samples)),
            count=row.count,
            buttons=tuple(row.buttons),
        )
        found[row.intent_id].append(reply)
    return found
