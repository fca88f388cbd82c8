"""JSON Lines, one utterance a line: `{"text", "intent", "slots": [{"name", "start", "end", "value"}]}`."""

import json
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

import orjson

from engine.corpus import Corpus, Utterance
from engine.formats import held_out, tables
from engine.formats.builder import Builder
from engine.formats.file import TOO_DEEP, File, is_too_deep, not_json
from engine.formats.offsets import read_spans, write_spans
from engine.formats.record import Record, wrong_kind
from engine.formats.tables import columns

_KEYS = {"text", "intent"}
_HEAD_BYTES = 64 * 1024  # room for several of the longest utterances
_HEAD_RECORDS = 500


def recognise(file: File) -> str | None:
    """By any early record, since the first may be the bad one."""
    found = list(_early_records(file))
    if _is_list(file):  # as intents.json may be, with a list under "text"
        is_ours = any(fields.keys() >= _KEYS and type(fields["text"]) is not list for fields in found)
    else:
        is_ours = any(fields.keys() & _KEYS for fields in found)
    return "jsonl" if is_ours or _is_table(found) else None


def _is_table(found: list[dict[str, Any]]) -> bool:
    """Flat records under other names, such as `question` and `answer`."""
    is_flat = not any(isinstance(value, list | dict) for fields in found for value in fields.values())
    is_ours = any(fields.keys() >= _KEYS for fields in found)
    return is_flat and not is_ours and any(columns.named(list(fields)) for fields in found)


def _early_records(file: File) -> Iterator[dict[str, Any]]:
    if _is_list(file):
        yield from (fields for fields in (file.json or ())[:_HEAD_RECORDS] if type(fields) is dict)
        return
    lines = [line for raw in file.utf8[:_HEAD_BYTES].splitlines() if (line := raw.strip())]
    for before, line in pairwise([b"", *lines]):
        is_inside_a_document = before.endswith((b",", b"[", b":"))
        if line.startswith(b"{") and not is_inside_a_document:
            with suppress(ValueError, RecursionError):
                yield json.loads(line, strict=False)


def _is_list(file: File) -> bool:
    """The same records are often saved as one JSON list."""
    return bool(re.match(rb"\s*\[\s*\{", file.utf8))


def read(file: File, builder: Builder) -> None:
    if _is_table(list(_early_records(file))):
        tables.read_records(file, _records(file, builder), builder)
        return
    # A file's own repeats are weights, but a sample of it that lies beside it is not.
    earlier = {
        (draft.settings.name if draft else None, one.text)
        for draft, own in builder.utterances()
        for one in own
    }
    split = held_out.split_column(next(_early_records(file), ()))
    for record in _records(file, builder):
        if split:
            builder.held_out.add_record(record.where, file.name, str(record.fields.get(split)))
        _read_line(record, earlier)


def _records(file: File, builder: Builder) -> Iterator[Record]:
    if _is_list(file):
        yield from Record({"record": file.json}, file.place, builder).children("record")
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
            yield Record(fields, where, builder)
        else:
            builder.skip(where, wrong_kind(fields, dict))


def _read_line(line: Record, earlier: Container[tuple[str | None, str]]) -> None:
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
        if not (draft := line.builder.named(name, line.where)):
            return
    if (draft.settings.name if draft else None, text) in earlier:
        line.builder.leave(line.where, "The intent has this utterance already.")
        return
    spans = read_spans(line, text) if line.fields.get("slots") or line.fields.get("entities") else ()
    line.builder.add_utterance(draft, Utterance(text, spans), line.where)


def write(corpus: Corpus) -> bytes:
    groups = [*((intent.name, intent.utterances) for intent in corpus.intents), (None, corpus.out_of_scope)]
    lines = bytearray()
    for name, utterances in groups:
        for utterance in utterances:
            if not utterance.test_only:
                line = {"text": utterance.text, "intent": name, "slots": write_spans(utterance)}
                lines += orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
    return bytes(lines)
