"""Merges, splits and duplicates intents."""

from collections.abc import Iterable
from copy import copy
from itertools import count
from typing import Any

from engine import limits
from intents import history
from intents.access import Visitor
from intents.errors import NotFound, Refused
from intents.models import Change, Domain, Intent, Reply
from intents.services import bulk, intents, wording


def merge(intent: Intent, *, into: str, by: Visitor) -> tuple[Intent, Change | None]:
    """The other intent takes all that this one holds, and keeps its own settings."""
    domain = intent.domain
    with history.record(domain, by=by, summary=f"Merged {intent} into {into.strip()}") as change:
        target = named(domain, into)
        if target == intent:
            raise Refused("Choose another intent than this one.", "same-intent")
        bulk.adopt_slots(change, target, {(intent.pk, slot.name) for slot in intent.slots.all()})
        bulk.carry(change, bulk.ids_of(intent.utterances.all()), domain, target)
        said = set(map(_identity, target.replies.all()))
        replies = [reply for reply in intent.replies.all() if _identity(reply) not in said]
        owned: list[Any]
        for owned in (replies, list(intent.todos.all())):
            for row in owned:
                row.intent = target
            change.save_all(owned)
        change.delete(intent)
        intents.follow_name(change, domain, intent.name, target.name)
    return target, change.entry


def split(
    intent: Intent, selection: bulk.Selection, *, name: str, by: Visitor
) -> tuple[Intent, Change | None]:
    """The selected utterances go to a copy, which answers as the original does until it is edited."""
    name = wording.name(name)
    with history.record(intent.domain, by=by, summary=f"Split {name} off {intent}") as change:
        ids = selection.checked()
        new = _copy(change, intent, name)
        bulk.carry(change, ids, intent.domain, new)
        followers = [
            one for one in intent.domain.intents.exclude(only_after=[]) if intent.name in one.only_after
        ]
        for follower in followers:
            follower.only_after = list(dict.fromkeys([*follower.only_after, name]))
        change.save_all(followers)
    return new, change.entry


def duplicate(intent: Intent, *, by: Visitor) -> tuple[Intent, Change | None]:
    domain = intent.domain
    with history.record(domain, by=by, summary=f"Duplicated {intent}") as change:
        bulk.require_room(domain.utterances.all(), intent.utterances.count(), limits.UTTERANCES)
        new = _copy(change, intent, _free_name(intent))
        for rows in bulk.in_batches(bulk.ids_of(intent.utterances.all())):
            change.save_all(_copies(rows, intent=new))
    return new, change.entry


def named(domain: Domain, name: str) -> Intent:
    intent = (
        domain.intents.filter(name=name).first() or domain.intents.filter(name=wording.name(name)).first()
    )
    if not intent:
        raise NotFound(f"There is no intent named {wording.quoted(name)}. Check its spelling.")
    return intent


def _copy(change: history.Recorder, intent: Intent, name: str) -> Intent:
    """With its settings, slots and replies."""
    new = bulk.add_intent(change, _copies([intent], name=name)[0])
    change.save_all(_copies(intent.slots.all(), intent=new))
    change.save_all(_copies(intent.replies.all(), intent=new))
    return new


def _copies(rows: Iterable[Any], **fields: Any) -> list[Any]:
    copies = list(map(copy, rows))
    for row in copies:
        for name, value in {"pk": None, "version": 1, **fields}.items():
            setattr(row, name, value)
    return copies


def _free_name(intent: Intent) -> str:
    taken = set(intent.domain.intents.values_list("name", flat=True))
    endings = ("_copy" if number == 1 else f"_copy_{number}" for number in count(1))
    names = (intent.name[: limits.NAME_CHARACTERS - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)


def _identity(reply: Reply) -> tuple[object, ...]:
    return (
        reply.text,
        reply.previous_intent,
        reply.outcome,
        tuple(reply.buttons),
        *map(tuple, reply.conditions),
    )
