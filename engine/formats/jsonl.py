"""JSON Lines, one utterance a line: `{"text", "intent", "slots": [{"name", "start", "end", "value"}]}`."""

import json
import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

import orjson

from engine.corpus import Corpus, Span, Utterance
from engine.formats import values
from engine.formats.builder import Builder
from engine.formats.file import TOO_DEEP, File, is_too_deep, not_json
from engine.formats.record import Record, wrong_kind

_KEYS = {"text", "intent"}
_HEAD_BYTES = 64 * 1024  # room for several of the longest utterances


def recognise(file: File) -> str | None:
    return "jsonl" if _has_records(file) else None


def _has_records(file: File) -> bool:
    """By any early line, since the first may be the bad one."""
    if _is_list(file):
        return any(
            type(fields) is dict and fields.keys() >= _KEYS and type(fields["text"]) is not list
            for fields in file.json or ()
        )
    lines = [line for raw in file.utf8[:_HEAD_BYTES].splitlines() if (line := raw.strip())]
    for before, line in pairwise([b"", *lines]):
        is_inside_a_document = before.endswith((b",", b"[", b":"))
        if line.startswith(b"{") and not is_inside_a_document:
            with suppress(ValueError, RecursionError):
                if json.loads(line, strict=False).keys() & _KEYS:
                    return True
    return False


def _is_list(file: File) -> bool:
    """The same records are often saved as one JSON list."""
    return bool(re.match(rb"\s*\[\s*\{", file.utf8))


def read(file: File, builder: Builder) -> None:
    if _is_list(file):
        for record in Record({"record": file.json}, file.place, builder).children("record"):
            _read_line(record)
        return
    for number, line in enumerate(file.json_text.splitlines(), 1):
        if not line or line.isspace():
            continue
        where = file.at(f"line {number}")
        if is_too_deep(line):
            builder.skip(where, TOO_DEEP)
            continue
        try:
            fields = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            builder.skip(f"{where}, column {error.colno}", not_json(error))
            continue
        if type(fields) is dict:
            _read_line(Record(fields, where, builder))
        else:
            builder.skip(where, wrong_kind(fields, dict))


def _read_line(line: Record) -> None:
    text = line.optional("text", str)
    if text is None:
        line.require("text", "Add what a person would say.")
        return
    draft = None
    if line.fields.get("intent", "") is not None:
        name = line.optional("intent", str)
        if name is None:
            line.require("intent", "Name the intent, or write null for an out-of-scope example.")
            return
        if not (draft := line.builder.intent(name, line.where)):
            return
    spans = read_spans(line, text) if line.fields.get("slots") else ()
    line.builder.add_utterance(draft, Utterance(text, spans), line.where)


def read_spans(record: Record, text: str) -> tuple[Span, ...]:
    """The record's `slots`, each `{"name", "start", "end", "value"}`."""
    entries: list[Any] = record.optional("slots", list) or []
    spans = []
    for number, entry in enumerate(entries, 1):
        if type(entry) is not dict:
            record.skip(f"slots #{number}", wrong_kind(entry, dict))
            continue
        name, start, end = entry.get("name"), entry.get("start"), entry.get("end")
        if type(name) is str and type(start) is type(end) is int and entry.get("value") == text[start:end]:
            spans.append(Span(start, end, name))
        elif span := _mended_span(Record(entry, record.place(f"slots #{number}"), record.builder), text):
            spans.append(span)
    return tuple(spans)


def write(corpus: Corpus) -> bytes:
    groups = [*((intent.name, intent.utterances) for intent in corpus.intents), (None, corpus.out_of_scope)]
    lines = bytearray()
    for name, utterances in groups:
        for utterance in utterances:
            if not utterance.test_only:
                line = {"text": utterance.text, "intent": name, "slots": write_spans(utterance)}
                lines += orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
    return bytes(lines)


def write_spans(utterance: Utterance) -> list[dict[str, Any]]:
    return [
        {"name": s.slot, "start": s.start, "end": s.end, "value": utterance.text[s.start : s.end]}
        for s in utterance.spans
    ]


def _mended_span(entry: Record, text: str) -> Span | None:
    """Offsets in bytes or UTF-16 units, or with `end` included, miss their value, which then places it."""
    name, value = entry.optional("name", str), str(entry.fields.get("value", ""))
    start, end = entry.optional("start", int), entry.optional("end", int)
    if name is None:
        entry.require("name", "Name the slot.")
        return None
    found = values.find(text, [(name, value)])
    if start is None or end is None:
        if not found:
            entry.skip("value", f"Slot {name!r} has no place in the text. Give its 'start' and 'end'.")
        return found[0] if found else None
    is_miscounted = found and len(value) - 1 <= end - start <= len(value.encode())
    if not is_miscounted or text[start:end].lower() == value.lower():  # the value is only its canonical name
        return Span(start, end, name)
    span = min(found, key=lambda span: abs(span.start - start))
    if (span.start, span.end) != (start, end):
        entry.builder.alter(
            entry.where,
            f"{value!r} stands at {span.start} to {span.end}, not {start} to {end}, so the slot was moved "
            "there. Count characters from 0, not bytes.",
        )
    return span
