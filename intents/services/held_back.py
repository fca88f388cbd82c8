"""Test-only utterances, as the Tests page writes them."""

from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Domain, Intent, Utterance
from intents.services import bulk, regrouping, slots, spans, utterances, wording


def add(domain: Domain, *, lines: str, intent: str, by: Visitor) -> Change | None:
    """One a line, with the editor's shorthand for tags. Without an intent they must be declined."""
    typed = {one.text: one for one in map(utterances.read, utterances.split(lines))}
    what = wording.quoted(next(iter(typed))) if len(typed) == 1 else f"{len(typed):,} messages"
    with history.record(domain, by=by, summary=f"Added {what} to the tests") as change:
        owner = _owner(domain, intent)
        for row in utterances.saying(change, domain.utterances.all(), typed):
            twin = Utterance(**row)
            place = twin.intent or "the out-of-scope examples"
            why = (
                "is already a test of"
                if twin.test_only
                else "would prove nothing: the bot is trained on it in"
            )
            raise Conflict(
                f"{wording.quoted(twin.text)} {why} {place}. Word it differently.", "already-there"
            )
        tags = (span.slot for one in typed.values() for span in one.spans)
        names = slots.provide(change, owner, tags) if owner else {}
        change.save_all(
            Utterance(
                domain=domain,
                intent=owner,
                text=one.text,
                spans=spans.stored(one.spans, names) if owner else [],
                test_only=True,
            )
            for one in typed.values()
        )
    return change.entry


def expect(utterance: Utterance, *, intent: str, by: Visitor) -> Change | None:
    domain = utterance.domain
    with history.record(
        domain, by=by, summary=f"Changed the test {wording.quoted(utterance.text)}"
    ) as change:
        if (owner := _owner(domain, intent)) != utterance.intent:
            bulk.carry(change, [utterance.pk], domain, owner)
    return change.entry


def _owner(domain: Domain, name: str) -> Intent | None:
    return regrouping.named(domain, name) if name.strip() else None
