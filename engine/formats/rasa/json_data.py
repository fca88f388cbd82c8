"""Rasa's oldest format: `{"rasa_nlu_data": {"common_examples": […]}}`."""

from engine.formats import values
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
        start, end = entity.optional("start", int), entity.optional("end", int)
        if start is not None and end is not None:
            found.append(annotations.mark(start, end, entity.fields))
        elif spans := values.find(text, [("", str(entity.fields.get("value", "")))]):
            found.append(annotations.mark(spans[0].start, spans[0].end, entity.fields))
        else:
            entity.skip("start", "The entity has no place in the text. Give its 'start' and 'end'.")
    project.examples.append(Example(intent, text, found, record.where))
