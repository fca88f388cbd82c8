"""Rasa's oldest format: `{"rasa_nlu_data": {"common_examples": […]}}`."""

from engine.formats import offsets
from engine.formats.file import File
from engine.formats.rasa import annotations
from engine.formats.rasa.project import Example, Project
from engine.formats.record import Record


def read(file: File, project: Project) -> None:
    data = Record(file.json, file.place, project.builder).child("rasa_nlu_data")
    data.where = file.place
    for key in ("common_examples", "intent_examples", "entity_examples"):
        for record in data.children(key):
            if record.require("intent", "Name the intent."):
                read_example(record, record.get("intent", ""), project)
    for record in data.children("entity_synonyms"):
        project.add_list("synonym", record.get("value", ""), list(record.texts("synonyms")), record.where)
    for record in data.children("regex_features"):
        project.add_list("regex", record.get("name", ""), [record.get("pattern", "")], record.where)
    for record in data.children("lookup_tables"):
        name, elements = record.get("name", ""), record.fields.get("elements")
        if type(elements) is str:
            project.add_lookup_file(name, elements, record.where)
        else:
            project.add_list("lookup", name, list(record.texts("elements")), record.where)


def read_example(record: Record, intent: str, project: Project) -> None:
    text, found = record.get("text", ""), []
    for entity in record.children("entities"):
        if span := offsets.mended_span(entity, text, "entity"):
            found.append(annotations.mark(span.start, span.end, entity.fields))
    project.examples.append(Example(intent, text, found, record.where))
