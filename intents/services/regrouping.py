"""Merges, splits and duplicates intents."""

from copy import copy
from itertools import count
from typing import Any

from django.db.models import QuerySet

from engine import limits
from intents import history, tables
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
        said = {_identity(row) for rows in change.read(target.replies.all()) for row in rows}
        place = {"intent_id": target.pk}
        # Until nothing is left: more may be added during a pause, and would be deleted with the intent.
        while any(rows.exists() for rows in (intent.utterances, intent.replies, intent.todos)):
            bulk.carry(change, list(intent.utterances.values_list("pk", flat=True)), domain, target)
            for rows in change.read(intent.replies.all()):
                change.update(Reply, rows, lambda row: None if _identity(row) in said else place)
                change.delete_ids(Reply, [row["id"] for row in rows if _identity(row) in said])
            change.update_all(intent.todos.all(), lambda _: place)
        change.delete(intent)
        intents.follow_name(change, domain, intent.name, target.name)
    return target, change.entry


def split(
    intent: Intent, selection: bulk.Selection, *, name: str, by: Visitor
) -> tuple[Intent, Change | None]:
    """The selected utterances go to a copy, which answers as the original does until it is edited."""
    name = wording.name(name)
    ids = selection.checked()
    with history.record(intent.domain, by=by, summary=f"Split {name} off {intent}") as change:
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
        _copy_all(change, intent.utterances.all(), new)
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
    new = copy(intent)
    new.pk, new.version, new.name = None, 1, name
    bulk.add_intent(change, new)
    _copy_all(change, intent.slots.all(), new)
    _copy_all(change, intent.replies.all(), new)
    return new


def _copy_all(change: history.Recorder, rows: QuerySet[Any], owner: Intent) -> None:
    for batch in change.read(rows):
        for row in batch:
            del row["id"]
            row.update(version=1, intent_id=owner.pk)
        change.insert(tables.NewRows(rows.model, batch))


def _free_name(intent: Intent) -> str:
    taken = set(intent.domain.intents.values_list("name", flat=True))
    endings = ("_copy" if number == 1 else f"_copy_{number}" for number in count(1))
    names = (intent.name[: limits.NAME_CHARACTERS - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)


def _identity(reply: tables.Values) -> tuple[object, ...]:
    plain = (reply[column] for column in ("text", "previous_intent", "outcome"))
    return *plain, tuple(reply["buttons"]), *map(tuple, reply["conditions"])
