from collections.abc import Iterable
from typing import Any

import regex
from django.db.models import Q

from engine.text import patterns, placeholders
from intents import history
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Intent, Slot
from intents.services import renaming_tests, wording
from intents.tables import Values


def add(intent: Intent, *, name: str, by: Visitor) -> Slot:
    slot = Slot(intent=intent, name=_name(name))
    history.save(intent.domain, slot, by=by, summary=f"Added the slot {slot} to {intent}")
    return slot


def provide(change: history.Recorder, intent: Intent, names: Iterable[str]) -> dict[str, str]:
    """Adds those of the slots that the intent lacks. Maps each name as typed to the slot's own."""
    known = set(intent.slots.values_list("name", flat=True))
    own = {typed: typed if typed in known else _name(typed) for typed in names}
    change.save_all(
        Slot(intent=intent, name=name) for name in dict.fromkeys(own.values()) if name not in known
    )
    return own


def update(slot: Slot, *, by: Visitor, **fields: Any) -> Change | None:
    """Tags, placeholders and conditions follow a new name."""
    old = slot.name
    for field, value in fields.items():
        setattr(slot, field, _name(value) if field == "name" else value)
    renamed = slot.name != old
    summary = f"Renamed the slot {old} to {slot}" if renamed else f"Changed the slot {slot}"
    with history.record(slot.domain, by=by, summary=summary) as change:
        change.save(slot)
        if renamed:
            _follow_name(change, slot.intent, old, slot.name)
    return change.entry


def delete(slot: Slot, *, by: Visitor) -> Change | None:
    """Its tags go too. Replies that say it are the author's to reword, and the checks list them."""
    with history.record(slot.domain, by=by, summary=f"Deleted the slot {slot} and its tags") as change:
        change.update_all(
            slot.intent.utterances.filter(_may_tag(slot.name)),
            lambda row: {"spans": [span for span in row["spans"] if span[2] != slot.name]},
        )
        change.delete(slot)
    return change.entry


def _name(typed: str) -> str:
    name = wording.name(typed).replace(" ", "_")
    if not regex.fullmatch(r"[\w.-]+", name):
        raise Refused(
            f"{wording.quoted(name)} cannot name a slot. Use letters, digits and _, as in order_id.",
            "bad-name",
            field="name",
        )
    return name


def _may_tag(name: str) -> Q:
    """Searches the spans as JSON text, where a name outside ASCII may be escaped."""
    return Q(spans__icontains=f'"{name}"') if regex.fullmatch(r"[-.\w]+", name, regex.ASCII) else ~Q(spans=[])


def _follow_name(change: history.Recorder, intent: Intent, old: str, new: str) -> None:
    def follow(name: str) -> str:
        return new if name == old else name

    def in_utterance(row: Values) -> Values:
        return {
            "spans": [[start, end, follow(name)] for start, end, name in row["spans"]],
            "pattern": row["pattern"] and patterns.rename(row["pattern"], old, new),
        }

    def in_reply(row: Values) -> Values:
        pairs = {
            key: [[follow(name), value] for name, value in row[key]] for key in ("conditions", "samples")
        }
        return {"text": placeholders.rename(row["text"], old, new), **pairs}

    change.update_all(
        intent.slots.all(), lambda row: {"prompt": placeholders.rename(row["prompt"], old, new)}
    )
    intent.context_requirements = list(dict.fromkeys(map(follow, intent.context_requirements)))
    change.save(intent)
    change.update_all(intent.utterances.filter(_may_tag(old) | Q(pattern__contains=old)), in_utterance)
    change.update_all(intent.replies.all(), in_reply)
    renaming_tests.follow_slot(change, intent, old, new)
