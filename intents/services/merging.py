"""Writes an engine corpus into a domain's rows. What is already there stays, so twice adds nothing."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from engine import corpus as values
from engine import limits
from engine.formats import collector
from intents import history, tables, transactions
from intents.errors import Refused
from intents.models import Domain, Intent, Reply, Row, Slot, SlotType, Utterance
from intents.models.fields import storable
from intents.selectors import corpus as stored
from intents.services import spans

T = TypeVar("T")
# Opens the next transaction, told what share of the work is done.
Chunk = Callable[[float], AbstractContextManager[history.Recorder]]


class Difference:
    """How a file's corpus differs from a domain's."""

    def __init__(self, old: values.Corpus, new: values.Corpus) -> None:
        self.old, self.new = old, new

    @cached_property
    def added(self) -> "_Parts":
        return _only_in(self.new, self.old)

    @cached_property
    def removed(self) -> "_Parts":
        """What replacing would lose."""
        return _only_in(self.old, self.new)


class _Parts(NamedTuple):
    intents: list[str]
    utterances: list[tuple[str | None, values.Utterance]]
    replies: list[tuple[str | None, values.Reply]]
    slot_types: list[str]

    def counts(self) -> dict[str, int]:
        return {name: len(found) for name, found in self._asdict().items()}


@collector.paused()
def merge(domain: Domain, corpus: values.Corpus, chunk: Chunk, *, clear: bool = False) -> Difference:
    """With `clear`, the domain's own corpus goes first. The domain's settings are left alone."""
    old = stored.load(domain)
    difference = Difference(old, corpus)
    doomed = clear and replace(corpus, name=old.name, language=old.language, behaviour=old.behaviour) != old
    kept = values.Corpus(old.name) if doomed else old
    missing = _only_in(corpus, kept) if doomed else difference.added
    _require_room(len(kept.intents) + len(missing.intents), limits.INTENTS, "intents")
    _require_room(len(_utterances(kept)) + len(missing.utterances), limits.UTTERANCES, "utterances")

    if doomed:
        _clear(domain, chunk)
    with chunk(0.0) as change:
        _merge_slot_types(domain, corpus, change)
        ids = _merge_intents(domain, corpus, change)

    def utterance_row(intent: str | None, utterance: values.Utterance) -> tables.Values:
        return {
            "domain_id": domain.pk,
            "intent_id": None if intent is None else ids[intent],
            "text": utterance.text,
            "spans": spans.stored(utterance.spans),
            "previous_intent": utterance.previous_intent,
            "test_only": utterance.test_only,
            "pattern": utterance.pattern,
        }

    def reply_row(intent: str, reply: values.Reply) -> tables.Values:
        return {"intent_id": ids[intent], **{part.name: getattr(reply, part.name) for part in fields(reply)}}

    done, total = 0, len(missing.utterances) + len(missing.replies)
    work: list[tuple[type[Row], Callable[..., tables.Values], Sequence[Any]]] = [
        (Utterance, utterance_row, missing.utterances),
        (Reply, reply_row, missing.replies),
    ]
    for model, make, items in work:
        for batch in transactions.batches(items):
            rows = tables.NewRows(model, [make(*item) for item in batch])
            with chunk(done / total) as change:
                change.insert(rows)
            done += len(batch)
    return difference


def _only_in(one: values.Corpus, other: values.Corpus) -> _Parts:
    def names(mine: Iterable[Any], theirs: Iterable[Any]) -> list[str]:
        known = {storable(named.name) for named in theirs}
        return [named.name for named in mine if storable(named.name) not in known]

    return _Parts(
        names(one.intents, other.intents),
        _missing(_utterances(one), _utterances(other), lambda u: (u.text, u.previous_intent)),
        _missing(_replies(one), _replies(other), _reply_key),
        names(one.slot_types, other.slot_types),
    )


def _utterances(corpus: values.Corpus) -> list[tuple[str | None, values.Utterance]]:
    owners = [(storable(intent.name), intent.utterances) for intent in corpus.intents]
    return [(name, one) for name, owned in [*owners, (None, corpus.out_of_scope)] for one in owned]


def _replies(corpus: values.Corpus) -> list[tuple[str | None, values.Reply]]:
    return [(storable(intent.name), reply) for intent in corpus.intents for reply in intent.replies]


def _reply_key(reply: values.Reply) -> tuple[str | None, ...]:
    conditions = (part for pair in sorted(reply.conditions) for part in pair)
    return (reply.text, reply.previous_intent, reply.outcome, *conditions)


def _missing(
    incoming: Iterable[tuple[str | None, T]],
    present: Iterable[tuple[str | None, T]],
    parts: Callable[[T], tuple[str | None, ...]],
) -> list[tuple[str | None, T]]:
    """Each present item stands for one incoming twin, so a file's own repeats survive."""

    def key(intent: str | None, item: T) -> Hashable:
        return intent, *(part and storable(part) for part in parts(item))

    unmatched = Counter(key(*pair) for pair in present)
    missing = []
    for pair in incoming:
        if unmatched and unmatched[twin := key(*pair)]:
            unmatched[twin] -= 1
        else:
            missing.append(pair)
    return missing


def _require_room(count: int, limit: int, what: str) -> None:
    if count > limit:
        message = f"The domain would have {count:,} {what}, over the limit of {limit:,}. Use a new domain."
        raise Refused(message, "too-large")


def _clear(domain: Domain, chunk: Chunk) -> None:
    replies = Reply.objects.filter(intent__domain=domain)
    with chunk(0.0) as change:
        for rows in (domain.utterances.all(), replies, domain.intents.all(), domain.slot_types.all()):
            change.delete_all(rows)


def _merge_slot_types(domain: Domain, corpus: values.Corpus, change: history.Recorder) -> None:
    rows = {row.name: row for row in domain.slot_types.all()}
    for slot_type in corpus.slot_types:
        name = storable(slot_type.name)
        row = rows.setdefault(name, SlotType(domain=domain, name=name, closed=slot_type.closed))
        row.pattern = row.pattern or slot_type.pattern
        synonyms = dict(row.values)
        for value in slot_type.values:
            known = synonyms.setdefault(storable(value.name), [])
            present = set(known)
            known += [word for word in map(storable, value.synonyms) if word not in present]
        row.values = list(synonyms.items())
    change.save_all(rows.values())


def _merge_intents(domain: Domain, corpus: values.Corpus, change: history.Recorder) -> dict[str, int]:
    """The file only fills in what the author has left unset. Returns each intent's id by name."""
    rows = {row.name: row for row in domain.intents.all()}
    for intent in corpus.intents:
        row = rows.setdefault(storable(intent.name), Intent(domain=domain, name=intent.name))
        for name, value in _intent_fields(intent).items():
            if is_default(Intent, name, getattr(row, name)):
                setattr(row, name, value)
    change.save_all(rows.values())

    ids = {name: row.pk for name, row in rows.items()}
    declared = set(Slot.objects.filter(intent__domain=domain).values_list("intent", "name"))
    slots = {
        (ids[storable(intent.name)], storable(slot.name)): slot
        for intent in corpus.intents
        for slot in intent.slots
    }
    change.save_all(
        Slot(intent_id=key[0], **asdict(slot)) for key, slot in slots.items() if key not in declared
    )
    return ids


def _intent_fields(intent: values.Intent) -> dict[str, Any]:
    return {
        "description": intent.description,
        "dialogue_act": intent.dialogue_act,
        "context_requirements": list(intent.context_requirements),
        "retrieval_enabled": intent.retrieval.enabled,
        "retrieval_collection": intent.retrieval.collection,
        "retrieval_top_k": intent.retrieval.top_k,
        "exact": intent.exact,
        "action": intent.action,
        "confirm": intent.confirm,
        "only_after": list(intent.only_after),
    }


def is_default(model: type[Row], name: str, value: Any) -> bool:
    field: Any = model._meta.get_field(name)
    return field.get_default() == (list(value) if isinstance(value, tuple) else value)
