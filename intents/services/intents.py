from collections.abc import Collection
from typing import Any

from intents import history
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Domain, Intent, Reply
from intents.selectors import actions
from intents.services import bulk, renaming_tests, wording


def create(domain: Domain, *, name: str, by: Visitor) -> Intent:
    intent = Intent(domain=domain, name=wording.name(name))
    with history.record(domain, by=by, summary=f"Added the intent {intent}") as change:
        bulk.add_intent(change, intent)
    return intent


def update(intent: Intent, *, by: Visitor, **fields: Any) -> Change | None:
    """Whatever refers to the intent follows a new name."""
    action = fields.get("action")
    if action and action not in {offer.name for offer in actions.available(intent.domain)}:
        raise Refused(
            f"There is no action named {wording.quoted(action)}. Choose one from the list.", field="action"
        )
    old, preceding = intent.name, set(intent.only_after)
    for field, value in fields.items():
        setattr(intent, field, wording.name(value) if field == "name" else value)
    renamed = intent.name != old
    summary = f"Renamed the intent {old} to {intent}" if renamed else f"Changed the intent {intent}"
    with history.record(intent.domain, by=by, summary=summary) as change:
        require(intent.domain, set(intent.only_after) - preceding)
        change.save(intent)
        if renamed:
            follow_name(change, intent.domain, old, intent.name)
    return change.entry


def delete(intent: Intent, *, by: Visitor) -> Change | None:
    return history.delete(intent.domain, intent, by=by, summary=f"Deleted the intent {intent}")


def require(domain: Domain, names: Collection[str | None]) -> None:
    """Refuses a name that no intent has. None stands for no intent in particular."""
    known = set(domain.intents.filter(name__in=names).values_list("name", flat=True))
    for name in filter(None, names):
        if name not in known:
            raise Refused(f"There is no intent named {wording.quoted(name)}. Check its spelling.")


def follow_name(change: history.Recorder, domain: Domain, old: str, new: str) -> None:
    for owned in (domain.utterances.all(), Reply.objects.filter(intent__domain=domain)):
        change.update_all(owned.filter(previous_intent=old), lambda _: {"previous_intent": new})
    followers = [intent for intent in domain.intents.exclude(only_after=[]) if old in intent.only_after]
    for intent in followers:
        intent.only_after = list(dict.fromkeys(new if name == old else name for name in intent.only_after))
    change.save_all(followers)
    renaming_tests.follow_intent(change, domain, old, new)
