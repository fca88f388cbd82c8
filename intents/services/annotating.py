"""Utterances whose spans come as offsets, from a program, rather than typed or selected by an author."""

from collections.abc import Iterable

from engine import corpus, limits
from engine.corpus import Span
from intents import history
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Utterance
from intents.services import slots, spans, wording


def checked(text: str, marked: Iterable[Span]) -> corpus.Utterance:
    """The text loses the spaces around it, and the spans move along."""
    stripped = wording.checked(text, what="An utterance", limit=limits.UTTERANCE_CHARACTERS, field="text")
    shift, reached, moved = len(text) - len(text.lstrip()), 0, []
    for span in sorted(marked):
        start, end = span.start - shift, span.end - shift
        where = f"The slot {wording.quoted(span.slot)} runs from {span.start} to {span.end}"
        if not 0 <= start < end <= len(stripped):
            cause = f"which is no stretch of the text’s {len(text)} characters. Count code points, not bytes."
            raise Refused(f"{where}, {cause}", "bad-span", field="slots")
        if start < reached:
            raise Refused(f"{where}, into another slot. Slots cannot overlap.", "bad-span", field="slots")
        moved.append(Span(start, end, span.slot))
        reached = end
    return corpus.Utterance(stripped, tuple(moved))


def rewrite(utterance: Utterance, new: corpus.Utterance, *, by: Visitor) -> Change | None:
    """Replaces its text and all of its spans, adding the slots that are new."""
    intent = utterance.intent
    if new.spans and not intent:
        raise Refused("An out-of-scope example has no slots to tag.", field="slots")
    summary = f"Rewrote {wording.quoted(utterance.text)}"
    with history.record(utterance.domain, by=by, summary=summary) as change:
        names = slots.provide(change, intent, (span.slot for span in new.spans)) if intent else {}
        utterance.text = new.text
        utterance.spans = spans.stored(new.spans, names)
        change.save(utterance)
    return change.entry
