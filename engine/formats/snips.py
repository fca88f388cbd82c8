"""A Snips NLU dataset: one JSON file, or YAML documents that are each an intent or an entity."""

import re
from collections.abc import Iterable
from typing import Any

from engine.corpus import Slot
from engine.formats import marks, slot_types
from engine.formats.builder import Builder
from engine.formats.draft import Draft
from engine.formats.file import File
from engine.formats.marks import Piece
from engine.formats.record import Record

_YAML_TYPE = re.compile(r"""^(?:- )?type: *["']?(intent|entity)\b""", re.MULTILINE)
_MARK = re.compile(r"\[([^\[\]:]+)(?::([^\[\]]+))?\](?:\(([^()]*)\))?")  # [slot:entity](text)


def recognise(file: File) -> str | None:
    if type(file.json) is dict:
        is_dataset = type(file.json.get("intents")) is dict and "entities" in file.json
        return "snips-json" if is_dataset or _is_benchmark(file.json) else None
    return "snips-yaml" if _YAML_TYPE.search(file.text) else None


def _is_benchmark(top: dict[str, Any]) -> bool:
    """Snips's published benchmark lists utterances straight under their intents, with no slot names."""
    firsts = [listed[0] if type(listed) is list and listed else None for listed in top.values()]
    return bool(firsts) and all(type(first) is dict and type(first.get("data")) is list for first in firsts)


def read(file: File, builder: Builder) -> None:
    if file.json is None:
        _read_yaml(file, builder)
        return
    top = Record(file.json, file.place, builder)
    if _is_benchmark(top.fields):
        for name in top.fields:
            _add_utterances(name, top.children(name), top)
        return
    builder.state_language(top.get("language", ""))
    entities, intents = top.child("entities"), top.child("intents")
    for name in entities.fields:
        entity = entities.child(name)
        _add_entity(
            entity, name, [(v.get("value", ""), *v.texts("synonyms")) for v in entity.children("data")]
        )
    for name in intents.fields:
        _add_utterances(name, intents.child(name).children("utterances"), intents)


def _add_utterances(name: str, utterances: Iterable[Record], intents: Record) -> None:
    if not (draft := intents.builder.label(name, intents.place(name))):
        return
    for utterance in utterances:
        pieces = []
        for chunk in utterance.children("data"):
            entity = chunk.get("entity", "")
            pieces.append(
                _piece(utterance, draft, chunk.get("text", ""), chunk.get("slot_name", entity), entity)
            )
        intents.builder.add_pieces(draft, pieces, utterance.where)


def _read_yaml(file: File, builder: Builder) -> None:
    from engine.formats import yaml_documents

    documents = [
        one for found in yaml_documents.load(file) for one in (found if type(found) is list else [found])
    ]
    for record in Record({"document": documents}, file.place, builder).children("document"):
        if record.get("type", "") == "entity":
            values = enumerate(record.optional("values", list) or [], 1)  # each a text, or a list of texts
            listed = Record({f"values #{number}": value for number, value in values}, record.where, builder)
            _add_entity(record, record.get("name", ""), [listed.texts(key) for key in listed.fields])
        elif draft := record.intent("name"):
            _read_intent(record, draft)


def _read_intent(record: Record, draft: Draft) -> None:
    for slot in record.children("slots"):
        _piece(slot, draft, None, slot.get("name", ""), slot.get("entity", ""))
    for where, text in record.placed_texts("utterances"):
        pieces = marks.split(
            text, _MARK, lambda mark: _piece(record, draft, mark[3] or None, mark[1], mark[2])
        )
        record.builder.add_pieces(draft, list(pieces), where)


def _piece(record: Record, draft: Draft, text: str | None, slot: str, entity: str | None) -> Piece:
    """A slot that names no entity has the entity of its own name."""
    if not slot:
        return Piece(text)
    record.builder.use_slot(draft, Slot(slot, slot_types.type_of(entity or slot)), record.where)
    return Piece(text, slot)


def _add_entity(record: Record, name: str, values: list[tuple[str, ...]]) -> None:
    if slot_types.is_system(name) or not (kind := record.builder.slot_type(name, record.where)):
        return
    kind.closed = not record.get("automatically_extensible", True)
    are_synonyms = record.get("use_synonyms", True)
    for value, *others in filter(None, values):
        kind.add(value, others if are_synonyms else ())
        for other in () if are_synonyms else others:
            kind.add(other)
