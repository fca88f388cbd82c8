"""A Watson Assistant dialog skill, or workspace, as JSON."""

from collections.abc import Iterator
from typing import Any

from engine.corpus import Slot, Span, Utterance
from engine.formats import accents, slot_types
from engine.formats.builder import Builder
from engine.formats.file import File
from engine.formats.record import Record
from engine.formats.watson.dialog import Dialog


def recognise(file: File) -> str | None:
    skill = _skill(file)
    intents = skill["intents"] if type(skill.get("intents")) is list else []
    has_examples = any(type(intent) is dict and intent.keys() >= {"intent", "examples"} for intent in intents)
    return "watson-json" if has_examples or skill.keys() & {"dialog_nodes", "counterexamples"} else None


def _skill(file: File) -> dict[str, Any]:
    skill = file.json.get("workspace", file.json) if type(file.json) is dict else None
    return skill if type(skill) is dict else {}


def read(file: File, builder: Builder) -> None:
    top = Record(_skill(file), file.place, builder)
    builder.state_language(top.get("language", ""))
    for record in top.children("entities"):
        name = record.get("entity", "")
        if not slot_types.is_system(name) and (kind := builder.slot_type(name, record.where)):
            for value in record.children("values"):
                if not (patterns := value.texts("patterns")):
                    kind.add(value.get("value", ""), value.texts("synonyms"))
                for pattern in patterns:
                    builder.add_pattern(kind, pattern, value.where)
            kind.closed = bool(kind.values)
    accents.add_examples([one for record in top.children("intents") for one in _examples(record)], builder)
    for record in top.children("counterexamples"):
        builder.add_utterance(None, Utterance(record.get("text", "")), record.where)
    Dialog(top).read()
    for record in top.children("actions"):
        intent = record.child("condition").get("intent", "")
        what = f"The action {record.get('title', '')!r} has steps. Rebuild them as slots and replies."
        builder.todo(builder.drafts.get(intent), record.where, what)


def _examples(record: Record) -> Iterator[accents.Marked]:
    if not (draft := record.intent("intent")):
        return
    builder = record.builder
    draft.describe(record.get("description", ""))
    for example in record.children("examples"):
        text, spans = example.get("text", ""), []
        for mention in example.children("mentions"):
            entity, location = mention.get("entity", ""), mention.numbers("location")
            if len(location) != 2:
                mention.skip("location", "The slot has no place in the text. Give its start and end.")
                continue
            name = slot_types.plain_name(entity)
            builder.use_slot(draft, Slot(name, slot_types.type_of(entity)), mention.where)
            spans.append(Span(location[0], location[1], name))
            if entity in builder.types:  # Watson learns annotated entities from their context
                builder.types[entity].closed = False
        yield draft, Utterance(text, tuple(spans)), example.where
