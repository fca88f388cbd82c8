"""The author's verdict on an utterance that an evaluation doubts."""

from django.db.models import QuerySet

from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Dismissal, Doubt, Utterance
from intents.selectors import evaluations
from intents.services import bulk, wording


def move(doubt: Doubt, *, by: Visitor) -> Change | None:
    """To the intent that it was taken for, with its repeats."""
    domain = doubt.domain
    with domain.locked():
        target = domain.intents.filter(pk=doubt.taken_for or 0).first()
        if not target:
            raise Conflict("The intent that it was taken for is gone. Evaluate again.", "later-work")
        summary = f"Moved {wording.quoted(doubt.text)} to {target}"
        with history.record(domain, by=by, summary=summary) as change:
            bulk.carry(change, [row.pk for row in _rows(doubt)], domain, target)
    return change.entry


def delete(doubt: Doubt, *, by: Visitor) -> Change | None:
    """With its repeats."""
    with history.record(doubt.domain, by=by, summary=f"Deleted {wording.quoted(doubt.text)}") as change:
        change.delete_all(_rows(doubt))
    return change.entry


def keep(doubt: Doubt, *, by: Visitor) -> Change | None:
    """No later evaluation asks about it again, while its text and its intent stay."""
    domain = doubt.domain
    with history.record(domain, by=by, summary=f"Kept {wording.quoted(doubt.text)} where it is") as change:
        if not domain.dismissals.filter(key=doubt.key).exists():
            change.save(Dismissal(domain=domain, key=doubt.key, message=doubt.text))
    return change.entry


def _rows(doubt: Doubt) -> QuerySet[Utterance]:
    if not evaluations.doubts(doubt.evaluation).filter(pk=doubt.pk, standing=True).exists():
        raise Conflict("This utterance has been changed, moved or deleted since.", "later-work")
    return doubt.domain.utterances.filter(intent=doubt.intent or None, text=doubt.text, test_only=False)
