"""Passages that an author pins to a question, or excludes. They reach the bot with the next index."""

from collections.abc import Sequence

from engine import limits
from engine.text import tokens
from intents import history
from intents.access import Visitor
from intents.models import Change, Source
from intents.models.retrieval import Correction
from intents.services import sources, wording


def add(
    source: Source, *, passage: str, headings: Sequence[str], question: str, by: Visitor
) -> Change | None:
    """Without a question it excludes the passage. Corrections that say otherwise give way."""
    domain = source.domain
    passage = wording.checked(passage, what="A passage", limit=limits.REPLY_CHARACTERS)
    new = Correction(
        domain=domain, source=source, passage=passage, headings=list(headings), question=question
    )
    quoted = wording.quoted(passage)
    summary = f"Pinned {quoted} to {wording.quoted(question)}" if question else f"Excluded {quoted}"
    with history.record(domain, by=by, summary=summary) as change:
        overruled = [old.pk for old in domain.corrections.all() if _overrules(new, old)]
        change.delete_all(Correction.objects.filter(pk__in=overruled))
        change.save(new)
        sources.queue_reindex(domain, by=by)
    return change.entry


def delete(correction: Correction, *, by: Visitor) -> Change | None:
    what = "the pin for" if correction.question else "the exclusion of"
    summary = f"Removed {what} {wording.quoted(str(correction))}"
    with history.record(correction.domain, by=by, summary=summary) as change:
        change.delete(correction)
        sources.queue_reindex(correction.domain, by=by)
    return change.entry


def _overrules(new: Correction, old: Correction) -> bool:
    if new.question and old.question:
        return tokens.identity(new.question) == tokens.identity(old.question)
    return (new.source_id, new.headings, new.passage) == (old.source_id, old.headings, old.passage)
