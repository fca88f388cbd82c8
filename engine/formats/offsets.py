"""Spans as this studio's files list them: `{"name", "start", "end", "value"}`."""

from typing import Any

from engine.corpus import Span, Utterance
from engine.formats import accents, values
from engine.formats.record import Record, wrong_kind


def read_spans(record: Record, text: str) -> tuple[Span, ...]:
    """The record's `slots`, each `{"name", "start", "end", "value"}`, or Rasa's `entities`."""
    entries: list[Any] = record.optional("slots", list) or [
        {"name": entity.fields.get("role") or entity.fields.get("entity")} | entity.fields
        for entity in record.children("entities")
    ]
    spans = []
    for number, entry in enumerate(entries, 1):
        if type(entry) is not dict:
            record.skip(f"slots #{number}", wrong_kind(entry, dict))
            continue
        name, start, end = entry.get("name"), entry.get("start"), entry.get("end")
        if type(name) is str and type(start) is type(end) is int and entry.get("value") == text[start:end]:
            spans.append(Span(start, end, name))
        elif span := mended_span(Record(entry, record.place(f"slots #{number}"), record.builder), text):
            spans.append(span)
    return tuple(spans)


def write_spans(utterance: Utterance) -> list[dict[str, Any]]:
    return [
        {"name": s.slot, "start": s.start, "end": s.end, "value": utterance.text[s.start : s.end]}
        for s in utterance.spans
    ]


def mended_span(entry: Record, text: str, key: str = "name") -> Span | None:
    """Offsets in bytes or UTF-16 units, or with `end` included, miss their value, which then places it."""
    name, value = entry.optional(key, str), str(entry.fields.get("value", ""))
    start, end = entry.optional("start", int), entry.optional("end", int)
    if name is None:
        entry.require(key, "Name the slot.")
        return None
    if start is not None and end is not None and text[start:end] == value:
        return Span(start, end, name)
    found = values.find(text, [(name, value)])
    if start is None or end is None:
        if not found:
            entry.skip("value", f"Slot {name!r} has no place in the text. Give its 'start' and 'end'.")
        return found[0] if found else None
    is_miscounted = found and len(value) - 1 <= end - start <= len(value.encode())
    span = accents.moved(text, Span(start, end, name), value)
    if not span and (not is_miscounted or text[start:end].lower() == value.lower()):
        return Span(start, end, name)  # the value is only its canonical name
    span = span or min(found, key=lambda span: abs(span.start - start))
    if (span.start, span.end) != (start, end):
        entry.builder.alter(
            entry.where,
            f"{text[span.start : span.end]!r} stands at {span.start} to {span.end}, not {start} to {end}, "
            "so the slot was moved there. Count characters from 0, not bytes.",
        )
    return span
