"""Writes an engine corpus into a domain's rows. What is already there stays, so twice adds nothing."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, replace
from typing import Any, TypeVar

from engine import corpus as values
from engine import limits
from intents import history
from intents.errors import Refused
from intents.models import Domain, Intent, Reply, Row, Slot, SlotType, Utterance
from intents.models.fields import storable
from intents.selectors import corpus as stored

T = TypeVar("T")
# Opens the next transaction, told what share of the work is done.
Chunk = Callable[[float], AbstractContextManager[history.Recorder]]


def merge(domain: Domain, corpus: values.Corpus, chunk: Chunk, *, clear: bool = False) -> dict[str, int]:
    """Returns how much was added. With `clear`, the domain's own corpus goes first."""
    old = stored.load(domain)
    if clear and replace(corpus, name=old.name, language=old.language, behaviour=old.behaviour) != old:
        doomed, old = True, values.Corpus(old.name)
    else:
        doomed = False
    names = {intent.name for intent in old.intents}
    new_names = {storable(intent.name) for intent in corpus.intents} - names
    utterances = _missing(_utterances(corpus), _utterances(old), lambda u: (u.text, u.previous_intent))
    replies = _missing(_replies(corpus), _replies(old), _reply_key)
    _require_room(len(names) + len(new_names), limits.INTENTS, "intents")
    _require_room(len(_utterances(old)) + len(utterances), limits.UTTERANCES, "utterances")

    if doomed:
        _clear(domain, chunk)
    with chunk(0.0) as change:
        if clear or not names:
            _adopt_settings(domain, corpus, change)
        _merge_slot_types(domain, corpus, change)
        ids = _merge_intents(domain, corpus, change)

    def utterance_row(intent: str | None, utterance: values.Utterance) -> Row:
        return Utterance(
            domain_id=domain.pk,
            intent_id=None if intent is None else ids[intent],
            text=utterance.text,
            spans=[[span.start, span.end, span.slot] for span in utterance.spans],
            previous_intent=utterance.previous_intent,
            test_only=utterance.test_only,
            pattern=utterance.pattern,
        )

    def reply_row(intent: str, reply: values.Reply) -> Row:
        return Reply(intent_id=ids[intent], **asdict(reply))

    done, total = 0, len(utterances) + len(replies)
    work: list[tuple[Callable[..., Row], Sequence[Any]]] = [(utterance_row, utterances), (reply_row, replies)]
    for make, items in work:
        for batch in history.batches(items):
            rows = [make(*item) for item in batch]  # between transactions, which is other writers' turn
            with chunk(done / total) as change:
                change.save_all(rows)
            done += len(rows)
    return {"intents": len(new_names), "utterances": len(utterances), "replies": len(replies)}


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
    for rows in (domain.utterances.all(), replies, domain.intents.all(), domain.slot_types.all()):
        for ids in history.batches(list(rows.values_list("pk", flat=True))):
            with chunk(0.0) as change:
                change.delete_all(rows.filter(pk__in=ids))


def _adopt_settings(domain: Domain, corpus: values.Corpus, change: history.Recorder) -> None:
    """Most files say nothing of these, and so carry the defaults, which must not replace the author's."""
    domain.refresh_from_db()
    for name, value in {"language": corpus.language, **asdict(corpus.behaviour)}.items():
        if not _is_default(Domain, name, value):
            setattr(domain, name, value)
    change.save(domain)


def _merge_slot_types(domain: Domain, corpus: values.Corpus, change: history.Recorder) -> None:
    rows = {row.name: row for row in domain.slot_types.all()}
    for slot_type in corpus.slot_types:
        name = storable(slot_type.name)
        row = rows.setdefault(name, SlotType(domain=domain, name=name, closed=slot_type.closed))
        row.pattern = row.pattern or slot_type.pattern
        synonyms = dict(row.values)
        for value in slot_type.values:
            known = synonyms.setdefault(storable(value.name), [])
            known += [word for word in map(storable, value.synonyms) if word not in known]
        row.values = list(synonyms.items())
    change.save_all(rows.values())


def _merge_intents(domain: Domain, corpus: values.Corpus, change: history.Recorder) -> dict[str, int]:
    """The file only fills in what the author has left unset. Returns each intent's id by name."""
    rows = {row.name: row for row in domain.intents.all()}
    for intent in corpus.intents:
        row = rows.setdefault(storable(intent.name), Intent(domain=domain, name=intent.name))
        for name, value in _intent_fields(intent).items():
            if _is_default(Intent, name, getattr(row, name)):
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


def _is_default(model: type[Row], name: str, value: Any) -> bool:
    field: Any = model._meta.get_field(name)
    return field.get_default() == (list(value) if isinstance(value, tuple) else value)
