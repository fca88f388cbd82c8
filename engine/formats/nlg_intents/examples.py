"""An example's patterns become utterances, and its reference texts replies."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import orjson

from engine import limits
from engine.corpus import Outcome, Pairs, Reply, Span, Utterance
from engine.formats import accents
from engine.formats.draft import Draft, name_fault
from engine.formats.nlg_intents.conditions import Evidence, Pair, is_switch
from engine.formats.nlg_intents.wordings import STUDIO, unfill
from engine.formats.record import Record
from engine.formats.values import find
from engine.text import placeholders

_MOST_VALUES = limits.UTTERANCE_CHARACTERS  # no utterance can hold more
_MOST_USES = 2**31 - 1
_OUTCOMES: dict[str, Outcome] = {"success": "success", "failure": "failure"}


@dataclass(slots=True)
class Example:
    """Its replies wait here until the whole file has shown which values are conditions."""

    draft: Draft
    record: Record
    values: Pairs
    previous_intent: str | None
    wordings: list[tuple[str, tuple[Span, ...]]]  # each with the values that it says
    heard: set[str]  # the slots that its patterns say
    note: Record | None

    def weigh(self, evidence: Evidence) -> None:
        said = [(text, {span.slot for span in spans}) for text, spans in self.wordings]
        evidence.add(self.values, said, self.heard)

    def add_inferred_replies(self, conditions: Container[Pair], *, after: str | None) -> None:
        needed = tuple(sorted([pair for pair in self.values if pair in conditions]))
        for text, spans in self.wordings:
            if needed:
                spans = tuple(s for s in spans if not any(s.slot == slot for slot, _ in needed))
            wording, samples = unfill(text, spans, self.draft.slots)
            self._add(Reply(wording, needed, after, samples=samples))

    def add_exported_replies(self) -> None:
        """An export states its conditions. A stated wording holds until someone edits the text."""
        if not self.wordings:
            return
        note = self.note or Record({}, "", self.record.builder)
        values = dict(self.values)
        stated = tuple((slot, values[slot]) for slot in note.texts("conditions") if slot in values)
        exact = note.optional("wording", str)
        outcome, buttons = _outcome(note), note.texts("buttons")
        count, merge = note.number("count", 1, _MOST_USES) or 1, not note.get("duplicate", False)
        for text, spans in self.wordings:
            conditions = stated
            if exact is not None and placeholders.fill(exact, values) == text:
                wording, samples = exact, note.pairs("samples")
            else:
                spans = tuple(span for span in spans if all(span.slot != slot for slot, _ in stated))
                wording, samples = unfill(text, spans, self.draft.slots)
                settled = dict(samples + stated)
                conditions += tuple(p for p in self.values if p[0] not in settled and is_switch(p[1]))
            reply = Reply(wording, conditions, self.previous_intent, outcome, samples, count, buttons)
            self._add(reply, merge=merge)

    def _add(self, reply: Reply, *, merge: bool = True) -> None:
        self.record.builder.add_reply(self.draft, reply, self.record.place("reference_text"), merge=merge)


def read(record: Record, draft: Draft) -> Example:
    """Adds the example's utterances to the draft."""
    fields = record.fields
    note = record.child(STUDIO) if STUDIO in fields else None
    previous = record.child("context").optional("previous_intent", str) if fields.get("context") else None
    patterns = record.texts("pattern") if "pattern" in fields else ()
    texts = record.texts("reference_text")
    if fields.get("reference_text") in (None, []):
        record.skip("reference_text", 'This needs one entry or more. Add a reply, or write [""] for none.')
    values = _values(record, patterns + texts)

    heard: set[str] = set()
    if patterns:
        stated = _stated_spans(note)
        expanded_from = note.get("expanded_from", "") if note else ""
        for number, text in enumerate(patterns, 1):
            spans = _spans(text, values, stated)
            heard.update([span.slot for span in spans])
            utterance = Utterance(text, spans, previous, False, expanded_from)
            record.builder.add_utterance(draft, utterance, record.place(f"pattern #{number}"))

    repeats = note.optional("repeats", str) if note else None
    repeated = None if repeats is None else placeholders.fill(repeats, dict(values))
    may_be_blank = note is not None and "wording" in note.fields
    wordings = [
        (text, _said(text, values)) for text in texts if text != repeated and (may_be_blank or text.strip())
    ]
    return Example(draft, record, values, previous, wordings, heard, note)


def _values(record: Record, texts: tuple[str, ...]) -> Pairs:
    pairs: list[tuple[str, Any]] = []
    for slot, value in (record.optional("slots", dict) or {}).items():
        if fault := name_fault(slot, is_slot=True):
            record.skip("slots", f"{fault} Rename the slot.")
        elif type(value) is str:
            pairs.append((slot, value))
        else:
            for item in value if type(value) is list else [value]:
                if isinstance(item, dict | list):
                    record.skip(
                        f"slots, {slot}", "This value is nested. Write text, a number, true or false."
                    )
                elif item is not None:
                    pairs.append((slot, item))
    if len(pairs) > _MOST_VALUES:
        record.skip("slots", f"There are more than the limit of {_MOST_VALUES:,} values. Split the example.")
        return ()
    return tuple([(slot, value if type(value) is str else _spelling(value, texts)) for slot, value in pairs])


def _spelling(value: Any, texts: tuple[str, ...]) -> str:
    """JSON forgets how a number was written: 1250.5 may be said as "1,250.50"."""
    plain = orjson.dumps(value).decode()
    if type(value) is bool:
        return plain
    spellings = [plain, f"{value:,}", *(f"{value:{form}}" for form in (".2f", ",.2f", ".0f", ",.0f"))]
    equal = [spelling for spelling in spellings if float(spelling.replace(",", "")) == value]
    return next((spelling for spelling in equal if any(find(t, [("", spelling)]) for t in texts)), plain)


def _stated_spans(note: Record | None) -> list[tuple[Span, str]] | None:
    if note is None or "slots" not in note.fields:
        return None
    return [
        (Span(entry.get("start", 0), entry.get("end", 0), entry.get("name", "")), entry.get("value", ""))
        for entry in note.children("slots")
    ][:_MOST_VALUES]


def _spans(text: str, values: Pairs, stated: list[tuple[Span, str]] | None) -> tuple[Span, ...]:
    """Stated spans hold while their values stand there. After an edit, the values are searched for."""
    if stated is not None:
        moved = [(accents.moved(text, span, value) or span, value) for span, value in stated]
        for placed in (stated, moved):
            if all(text[span.start : span.end] == value for span, value in placed):
                return tuple(span for span, _ in placed)
        values = tuple(dict.fromkeys((*values, *((span.slot, value) for span, value in stated))))
    return find(text, values) if values and len(text) <= limits.UTTERANCE_CHARACTERS else ()


def _said(text: str, values: Pairs) -> tuple[Span, ...]:
    spans = find(text, values) if values else ()
    if len(dict(values)) == len(values):
        return spans
    # A list's values, as in "ham, egg and cheese", are one placeholder.
    slots = [slot for slot, _ in values]
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1].slot == span.slot and slots.count(span.slot) > 1:
            span = Span(joined.pop().start, span.end, span.slot)
        joined.append(span)
    return tuple(joined)


def _outcome(note: Record) -> Outcome | None:
    outcome = note.get("outcome", "")
    if outcome and outcome not in _OUTCOMES:
        note.skip("outcome", f"{outcome!r} is not an outcome. Write 'success' or 'failure'.")
    return _OUTCOMES.get(outcome)
