"""The one-click fixes. A finding may be older than the last edit, so each fix looks its rows up afresh."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, QuerySet

from engine.checks import Finding
from engine.text import placeholders
from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Domain, Intent, Utterance
from intents.models.findings import Reported
from intents.services import checking, intents, regrouping, replies, slots, spans, utterances, wording

M = TypeVar("M", bound=Model)


class Case(NamedTuple):
    domain: Domain
    finding: Finding
    details: dict[str, str]
    by: Visitor

    @property
    def intent(self) -> Intent:
        return _one(self.domain.intents.filter(name=self.finding.intent))

    def utterances(self, intent: str | None, text: str) -> QuerySet[Utterance]:
        owner = _one(self.domain.intents.filter(name=intent)) if intent else None
        rows = self.domain.utterances.filter(intent=owner, text=text)
        _one(rows)
        return rows


Remedy = Callable[[Case], Change | None]


def offered(finding: Finding) -> list[str]:
    """The labels of its fixes, the likeliest first."""
    return [label for label, _ in _remedies(finding)]


def apply(domain: Domain, *, key: str, number: int, by: Visitor) -> Change | None:
    finding = checking.find(domain, key).finding
    # A merge checks for itself that both intents are there, and may be too large to make under one lock.
    with nullcontext() if finding.check == "similar-intents" else domain.locked():
        checking.find(domain, key)  # again, now that nobody else can fix it
        remedies = list(_remedies(finding))
        if number >= len(remedies):
            raise _outdated()
        change = remedies[number][1](Case(domain, finding, dict(finding.details), by))
        # A large domain shows its last report until a worker has made the next.
        Reported.objects.filter(domain=domain, key=key).delete()
    return change


def _remedies(finding: Finding) -> Iterator[tuple[str, Remedy]]:
    details = dict(finding.details)
    match finding.check:
        case "conflicting-utterance" | "near-duplicate":
            yield (
                f"Delete from {finding.intent or 'Out of scope'}",
                lambda case: _delete_twin(case, other=False),
            )
            yield (
                f"Delete from {details['other_intent'] or 'Out of scope'}",
                lambda case: _delete_twin(case, other=True),
            )
        case "similar-intents":
            into = details["other_intent"]
            yield f"Merge into {into}", lambda case: regrouping.merge(case.intent, into=into, by=case.by)[1]
        case "untagged-value":
            yield f"Tag as {details['slot']}", _tag
        case "empty-utterance":
            yield "Delete it", lambda case: _delete(case, case.utterances(finding.intent, finding.about))
        case "undeclared-slot":
            yield "Add the slot", lambda case: _add_slot(case, finding.about)
        case "unused-slot":
            yield "Delete the slot", _delete_slot
        case "unknown-placeholder" | "impossible-condition" if "slot" in details:
            if "meant" in details:
                yield f"Change to {{{details['meant']}}}", _correct_placeholder
            if details["slot"].isidentifier():
                yield "Add the slot", lambda case: _add_slot(case, details["slot"])
        case "unknown-intent":
            yield "Remove the condition", _forget_intent
        case "missing-collection" if finding.about:
            yield (
                "Use all documents",
                lambda case: intents.update(case.intent, by=case.by, retrieval_collection=None),
            )
        case "missing-collection":
            yield (
                "Turn passages off",
                lambda case: intents.update(case.intent, by=case.by, retrieval_enabled=False),
            )


def _delete_twin(case: Case, *, other: bool) -> Change | None:
    """Only while both are there, or the last copy would go."""
    own = case.utterances(case.finding.intent, case.finding.about)
    others = case.utterances(case.details["other_intent"], case.details["other_text"])
    return _delete(case, others if other else own)


def _delete(case: Case, rows: QuerySet[Utterance]) -> Change | None:
    with history.record(case.domain, by=case.by, summary=f"Deleted {wording.quoted(rows[0].text)}") as change:
        change.delete_all(rows)
    return change.entry


def _tag(case: Case) -> Change | None:
    start, end = int(case.details["start"]), int(case.details["end"])
    for row in case.utterances(case.finding.intent, case.finding.about):
        if len(spans.outside(spans.read(row.spans), start, end)) == len(row.spans):
            slot = _one(case.intent.slots.filter(name=case.details["slot"]))
            return utterances.tag(row, start=start, end=end, slot=slot.name, by=case.by)
    raise _outdated()


def _add_slot(case: Case, name: str) -> Change | None:
    intent = case.intent
    with history.record(case.domain, by=case.by, summary=f"Added the slot {name} to {intent}") as change:
        slots.provide(change, intent, [name])
    return change.entry


def _delete_slot(case: Case) -> Change | None:
    slot = _one(case.intent.slots.filter(name=case.finding.about))
    marked = slot.intent.utterances.exclude(spans=[]).values_list("spans", flat=True)
    if any(span[2] == slot.name for own in marked for span in own):
        raise _outdated()
    return slots.delete(slot, by=case.by)


def _correct_placeholder(case: Case) -> Change | None:
    reply = _one(case.intent.replies.filter(text=case.finding.about))
    text = placeholders.rename(reply.text, case.details["slot"], case.details["meant"])
    return replies.reword(reply, text=text, by=case.by)


def _forget_intent(case: Case) -> Change | None:
    intent, gone = case.intent, case.finding.about
    if case.domain.intents.filter(name=gone).exists():
        raise _outdated()
    with history.record(case.domain, by=case.by, summary=f"Freed {intent} from following {gone}") as change:
        if case.finding.field == "only_after":
            intent.only_after = [name for name in intent.only_after if name != gone]
            change.save(intent)
        else:
            rows: list[Any] = list(getattr(intent, case.finding.field).filter(previous_intent=gone))
            for row in rows:
                row.previous_intent = None
            change.save_all(rows)
    return change.entry


def _one(rows: QuerySet[M]) -> M:
    found = rows.first()
    if not found:
        raise _outdated()
    return found


def _outdated() -> Conflict:
    return Conflict("This has been edited since it was checked. Look again in a moment.", "finding-outdated")
