"""What an author decides about a pile of messages. Each decision is one change, and so one Undo."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from intents import history
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Change, Domain, Intent, Turn
from intents.selectors import inbox
from intents.services import bulk, decisions, lessons, wording

MOST_EXAMPLES = 20  # from one decision: as many as an author can read before making it


@dataclass(frozen=True)
class Chosen:
    """Turns, by id. Only `examples` become utterances; the `others`, which are like them, just leave."""

    examples: Sequence[int]
    others: Sequence[int] = ()


def accept(domain: Domain, chosen: Chosen, *, intent: Intent | None, by: Visitor) -> Change | None:
    """With no intent they are out of scope."""
    turns = _examples(domain, chosen)
    spans = lessons.spans_of(domain, [turn.text.strip() for turn in turns], intent)
    summary = f"Added {_named(turns)} to {intent or 'the out-of-scope examples'}"
    with _deciding(domain, chosen, summary, by) as change:
        for turn, own in zip(turns, spans, strict=True):
            lessons.teach(change, turn, intent=intent, spans=own)
    return change.entry


def start_intent(domain: Domain, chosen: Chosen, *, name: str, by: Visitor) -> Change | None:
    turns, intent = _examples(domain, chosen), Intent(domain=domain, name=wording.name(name))
    with _deciding(domain, chosen, f"Made the intent {intent} from {_named(turns)}", by) as change:
        bulk.add_intent(change, intent)
        for turn in turns:
            lessons.teach(change, turn, intent=intent, spans=[])
    return change.entry


def ignore(domain: Domain, chosen: Chosen, *, by: Visitor) -> Change | None:
    """The summary quotes nothing, since the history outlives the logs."""
    count = len(_examples(domain, chosen)) + len(chosen.others)
    with _deciding(domain, chosen, f"Ignored {count:,} message{pluralize(count)} in the inbox", by) as change:
        pass
    return change.entry


@contextmanager
def _deciding(domain: Domain, chosen: Chosen, summary: str, by: Visitor) -> Iterator[history.Recorder]:
    with history.record(domain, by=by, summary=summary) as change:
        _examples(domain, chosen)  # again, now that nobody else can decide
        decisions.settle(change, domain, [*chosen.examples, *chosen.others])
        yield change


def _examples(domain: Domain, chosen: Chosen) -> list[Turn]:
    if not chosen.examples:
        raise Refused("No message is ticked. Tick one or more.")
    if len(chosen.examples) > MOST_EXAMPLES:
        raise Refused(f"One decision takes at most {MOST_EXAMPLES} wordings. Tick fewer.")
    turns = list(inbox.waiting(domain).filter(pk__in=chosen.examples).order_by("pk"))
    if len(turns) < len(set(chosen.examples)):
        raise Conflict(
            "Some of these messages were dealt with or erased meanwhile. Look at them again.", "gone"
        )
    return turns


def _named(turns: Sequence[Turn]) -> str:
    first = wording.quoted(turns[0].text.strip())
    return f"{first} and {len(turns) - 1} like it" if len(turns) > 1 else first
