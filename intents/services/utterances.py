from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from engine import corpus, limits
from engine.corpus import Span
from engine.text import markup
from intents import history, transactions
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Domain, Intent, Utterance
from intents.models.fields import storable
from intents.services import intents, slots, spans, wording
from intents.tables import Values


@dataclass(frozen=True)
class Added:
    new: int
    repeated: int  # lines that the intent already had
    change: Change | None


def add(intent: Intent, *, lines: str, by: Visitor) -> Added:
    """One utterance a line, where `[Goa](destination)` tags a word. One bad line adds nothing."""
    return add_all(intent.domain, intent, typed=[read(line) for line in split(lines)], by=by)


def add_all(domain: Domain, intent: Intent | None, *, typed: list[corpus.Utterance], by: Visitor) -> Added:
    """Without an intent they are out-of-scope examples, which have no tags."""
    what = wording.quoted(typed[0].text) if len(typed) == 1 else "utterances"
    with history.record(domain, by=by, summary=f"Added {what} to {intent or 'Out of scope'}") as change:
        new = _unseen(change, domain.utterances.filter(intent=intent), typed)
        _require_room(domain, len(new))
        names = slots.provide(change, intent, (s.slot for one in new for s in one.spans)) if intent else {}
        change.save_all(
            Utterance(
                domain=domain,
                intent=intent,
                text=one.text,
                spans=spans.stored(one.spans, names) if intent else [],
                pattern=one.pattern,
            )
            for one in new
        )
    return Added(len(new), len(typed) - len(new), change.entry)


def split(lines: str) -> list[str]:
    found = [line.strip() for line in lines.splitlines() if line.strip()]
    if not found:
        raise Refused("Type something that people say, then press Enter.", "empty")
    return found


def read(line: str) -> corpus.Utterance:
    # The shorthand's brackets and names do not count towards the limit.
    typed = markup.read(line.strip())
    wording.checked(typed.text, what="An utterance", limit=limits.UTTERANCE_CHARACTERS, field="text")
    return typed


def update(utterance: Utterance, *, by: Visitor, **fields: Any) -> Change | None:
    """Whether it is test-only, and which intent it is said after."""
    for field, value in fields.items():
        setattr(utterance, field, value)
    summary = f"Changed {wording.quoted(utterance.text)}"
    with history.record(utterance.domain, by=by, summary=summary) as change:
        intents.require(utterance.domain, [fields.get("previous_intent")])
        change.save(utterance)
    return change.entry


def reword(utterance: Utterance, *, text: str, by: Visitor) -> Change | None:
    """Spans move with their words, and the shorthand adds more."""
    typed = read(text)
    kept = spans.follow(utterance.text, typed.text, spans.read(utterance.spans))
    summary = f"Reworded {wording.quoted(utterance.text)}"
    return _write(utterance, typed.text, kept, list(typed.spans), by=by, summary=summary)


def tag(utterance: Utterance, *, start: int, end: int, slot: str, by: Visitor) -> Change | None:
    """Tags the words that the selection touches, adding the slot if it is new. No slot removes their tags."""
    words = spans.whole_words(utterance.text, start, end)
    if not words:
        raise Refused("Select the words to tag first.", "nothing-selected")
    value = wording.quoted(utterance.text[slice(*words)])
    kept = spans.outside(spans.read(utterance.spans), *words)
    added = [Span(*words, slot)] if slot else []
    summary = f"Tagged {value} as {slot}" if slot else f"Removed the tag from {value}"
    return _write(utterance, utterance.text, kept, added, by=by, summary=summary)


def delete(utterance: Utterance, *, by: Visitor) -> Change | None:
    return history.delete(
        utterance.domain, utterance, by=by, summary=f"Deleted {wording.quoted(utterance.text)}"
    )


def _require_room(domain: Domain, more: int) -> None:
    # No domain has more rows than ids were ever given, which spares counting them.
    newest = Utterance.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    if newest + more > limits.UTTERANCES and domain.utterances.count() + more > limits.UTTERANCES:
        raise Refused(f"A domain can have at most {limits.UTTERANCES:,} utterances. Delete some first.")


def saying(change: history.Recorder, rows: QuerySet[Utterance], texts: Collection[str]) -> Iterator[Values]:
    """No index has the texts, so many are looked for in one pass over the rows."""
    few = len(texts) <= transactions.BATCH_ROWS
    for batch in change.read(rows.filter(text__in=texts) if few else rows):
        yield from (row for row in batch if row["text"] in texts)


def _unseen(
    change: history.Recorder, rows: QuerySet[Utterance], typed: list[corpus.Utterance]
) -> list[corpus.Utterance]:
    by_text = {storable(one.text): one for one in typed}
    seen = {row["text"] for row in saying(change, rows, by_text)}
    return [one for text, one in by_text.items() if text not in seen]


def _write(
    utterance: Utterance, text: str, kept: list[Span], added: list[Span], *, by: Visitor, summary: str
) -> Change | None:
    if added and not utterance.intent:
        raise Refused("An out-of-scope example has no slots to tag.")
    with history.record(utterance.domain, by=by, summary=summary) as change:
        names = slots.provide(change, utterance.intent, (s.slot for s in added)) if utterance.intent else {}
        utterance.text = text
        utterance.spans = spans.stored(spans.laid_over(kept, added), names)
        change.save(utterance)
    return change.entry
