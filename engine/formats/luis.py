"""A LUIS app as JSON, from schema 2 to 7."""

import re
from collections.abc import Iterator

from engine import limits
from engine.corpus import Slot, Span, Utterance
from engine.formats import accents, marks, slot_types
from engine.formats.builder import Builder
from engine.formats.draft import Draft
from engine.formats.file import File
from engine.formats.marks import Piece
from engine.formats.record import Record

_GAP = re.compile(r"\{([^{}:]+)(?:::?([^{}]+))?\}")
_INNERMOST = re.compile(r"\[([^\[\]()]*)\]|\(([^\[\]()]*)\)")
_PATTERN_VARIANTS = 4


def recognise(file: File) -> str | None:
    keys = file.json.keys() if type(file.json) is dict else set()
    return "luis" if "luis_schema_version" in keys or keys >= {"intents", "utterances"} else None


def read(file: File, builder: Builder) -> None:
    top = Record(file.json, file.place, builder)
    builder.state_language(top.get("culture", ""))
    _read_entities(top)
    prebuilt = {*top.texts("bing_entities"), *(e.get("name", "") for e in top.children("prebuiltEntities"))}

    def slot(draft: Draft, entity: str, role: str, where: str) -> str:
        kind = slot_types.type_of(f"builtin.{entity}") if entity in prebuilt else slot_types.type_of(entity)
        builder.use_slot(draft, Slot(name := role or entity, kind), where)
        return name

    def spans(record: Record, key: str, draft: Draft) -> Iterator[Span]:
        for label in record.children(key):
            start, last = label.get("startPos", -1), label.get("endPos", -1)
            entity = label.get("entity", "").partition("::")[0]  # a child's parent is the thing asked for
            name = slot(draft, entity, label.get("role", ""), label.where)
            yield Span(start, last + 1, name)
            yield from spans(label, "children", draft)

    for record in top.children("intents"):
        record.intent("name")
    examples = [
        (draft, Utterance(record.get("text", ""), tuple(spans(record, "entities", draft))), record.where)
        for record in top.children("utterances")
        if (draft := record.intent("intent"))
    ]
    accents.add_examples(examples, builder)
    for record in top.children("patterns"):
        if draft := record.intent("intent"):
            for variant in _variants(record.get("pattern", "")):
                pieces = marks.split(variant, _GAP, lambda gap: Piece(gap[1], gap[2] or gap[1]))
                gaps = [
                    Piece(None, slot(draft, text or "", role, record.where)) if role else Piece(text)
                    for text, role in pieces
                ]
                builder.add_pieces(draft, gaps, record.where)


def _read_entities(top: Record) -> None:
    builder = top.builder
    for record in top.children("closedLists"):
        if kind := builder.slot_type(record.get("name", ""), record.where):
            kind.closed = True
            for value in record.children("subLists"):
                kind.add(value.get("canonicalForm", ""), value.texts("list"))
    for record in top.children("regex_entities"):
        if kind := builder.slot_type(record.get("name", ""), record.where):
            builder.add_pattern(kind, record.get("regexPattern", ""), record.where)
    for key in ("phraselists", "model_features", "regex_features"):
        for record in top.children(key):
            builder.leave(record.where, "It is a hint to LUIS's own model. Use its words in utterances.")


def _variants(pattern: str) -> list[str]:
    """A few readings of `[optional]` and `(this|that)`, which take turns rather than multiply."""
    if len(pattern) > limits.UTTERANCE_CHARACTERS:
        return [pattern]
    variants = []
    for turn in range(_PATTERN_VARIANTS):

        def choose(group: re.Match[str], turn: int = turn) -> str:
            options = group[2].split("|") if group[1] is None else [*group[1].split("|"), ""]
            return options[turn % len(options)]

        text, replaced = pattern, 1
        while replaced:
            text, replaced = _INNERMOST.subn(choose, text)
        variants.append(" ".join(text.split()))
    return list(dict.fromkeys(variants))
