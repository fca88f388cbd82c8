"""The author's verdict on an utterance that an evaluation doubts."""

from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Dismissal, Doubt
from intents.selectors import evaluations
from intents.services import bulk, wording


def move(doubt: Doubt, *, by: Visitor) -> Change | None:
    """To the intent that it was taken for."""
    domain = doubt.domain
    with domain.locked():
        target = domain.intents.filter(pk=doubt.taken_for or 0).first()
        if not target:
            raise Conflict("The intent that it was taken for is gone. Evaluate again.", "later-work")
        if not (doubt.utterance and evaluations.doubts(doubt.evaluation).filter(pk=doubt.pk, standing=True)):
            raise Conflict("This utterance has been changed, moved or deleted since.", "later-work")
        with history.record(
            domain, by=by, summary=f"Moved {wording.quoted(doubt.text)} to {target}"
        ) as change:
            bulk.carry(change, [doubt.utterance], domain, target)
    return change.entry


def keep(doubt: Doubt, *, by: Visitor) -> Change | None:
    """No later evaluation asks about it again, while its text and its intent stay."""
    domain = doubt.domain
    with history.record(domain, by=by, summary=f"Kept {wording.quoted(doubt.text)} where it is") as change:
        if not domain.dismissals.filter(key=doubt.key).exists():
            change.save(Dismissal(domain=domain, key=doubt.key, message=doubt.text))
    return change.entry
