"""Rasa's YAML files. Any of them may hold any part: NLU data, the domain, rules or stories."""

from collections.abc import Iterator
from typing import Any

from engine.corpus import Reply
from engine.formats import marks
from engine.formats.file import File
from engine.formats.rasa import json_data
from engine.formats.rasa.project import Button, Flow, Project, Turn
from engine.formats.record import Record

EXACT = "intent_studio"  # an example's metadata, for text that Rasa's marks cannot spell


def read(file: File, project: Project) -> None:
    from engine.formats import yaml_documents

    for document in yaml_documents.load(file):
        top = Record(document if type(document) is dict else {}, file.place, project.builder)
        project.builder.state_language(top.get("language", ""))
        for record in top.children("nlu"):
            _read_nlu(record, top, project)
        _read_domain(top, project)
        for key, kind in (("rules", "rule"), ("stories", "story")):
            for record in top.children(key):
                _read_flow(record, kind, top.place(f"{kind} {record.get(kind, '')!r}"), project)
        if flows := top.child("flows").fields:
            project.builder.todo(None, top.place("flows"), f"Rebuild these as intents: {', '.join(flows)}.")


def _read_nlu(record: Record, top: Record, project: Project) -> None:
    kind = next((key for key in ("intent", "synonym", "regex", "lookup") if key in record.fields), None)
    if kind is None:
        record.skip("intent", "This is no intent, synonym, regex or lookup. Name it as one.")
        return
    name = record.get(kind, "")
    record.where = top.place(f"{kind} {name!r}")
    if kind != "intent":
        project.add_list(
            kind, name, [item for _, item in _examples(record) if type(item) is str], record.where
        )
    elif project.builder.label(name, record.where):
        for where, item in _examples(record):
            if type(item) is str:
                project.add_example(name, item, where)
            elif (
                exact := (example := Record(item, where, project.builder)).child("metadata").child(EXACT)
            ).fields:
                json_data.read_example(exact, name, project)
            else:
                project.add_example(name, example.get("text", ""), where)


def _examples(record: Record) -> Iterator[tuple[str, Any]]:
    """Texts, or objects that have one."""
    examples = record.fields.get("examples")
    is_block = type(examples) is str
    items = str(examples).split("\n") if is_block else record.optional("examples", list) or []
    for number, item in enumerate(items, 1):
        where = f"{record.where}, example #{number}"
        if is_block and (line := item.strip()).startswith("-"):
            yield where, line[1:].strip()
        elif not is_block and type(item) in (str, dict):
            yield where, item
        elif not is_block or (line and not line.startswith("#")):
            record.builder.skip(where, "This is not an example. Write a dash, a space and then its text.")


def _names(record: Record, key: str) -> list[str]:
    """Of a list whose items are names or one-key mappings, or of a mapping."""
    found = record.fields.get(key)
    items = found if type(found) is list else [found]
    return [
        name
        for item in items
        for name in ([item] if type(item) is str else item if type(item) is dict else ())
    ]


def _read_domain(top: Record, project: Project) -> None:
    project.declared |= dict.fromkeys(_names(top, "intents"), top.place("intents"))
    project.actions |= dict.fromkeys(_names(top, "actions"), top.place("actions"))
    slots = top.child("slots")
    for name in slots.fields:
        slot = slots.child(name)
        _read_mappings(name, slot.children("mappings"), project)
        if slot.get("type", "") == "categorical" and (values := slot.texts("values")):
            project.choices[name] = values
        elif slot.get("type", "") == "float":
            project.numbers.add(name)
    for name in _names(top, "forms"):
        if type(top.fields["forms"]) is not dict:  # until Rasa 2, a form was code
            project.actions[name] = top.place("forms")
            continue
        form = top.child("forms").child(name)
        if "required_slots" not in form.fields:
            form.fields = {"required_slots": {k: v for k, v in form.fields.items() if k != "ignored_intents"}}
        project.forms[name] = _names(form, "required_slots"), form.where
        if type(form.fields["required_slots"]) is dict:
            for key in (required := form.child("required_slots")).fields:
                _read_mappings(key, required.children(key), project)
    for responses in (top.child("responses"), top.child("templates")):
        for name in responses.fields:
            _read_response(responses, name, project)


def _read_mappings(slot: str, mappings: Iterator[Record], project: Project) -> None:
    for mapping in mappings:
        if mapping.get("type", "") == "from_entity":
            project.sources.setdefault(slot, (mapping.get("entity", slot), mapping.get("role", "")))


def _read_response(responses: Record, name: str, project: Project) -> None:
    given = responses.fields[name]
    variants = [{"text": v} if type(v) is str else v for v in (given if type(given) is list else [given])]
    has_default = any(type(variant) is dict and "channel" not in variant for variant in variants)
    for variant in Record({name: variants}, responses.where, project.builder).children(name):
        text = marks.braced(variant.get("text", ""))
        if has_default and "channel" in variant.fields:
            project.builder.leave_wording(text, variant.where, "It is for one channel only.")
            continue
        if extras := [key for key in ("image", "custom", "attachment", "elements") if key in variant.fields]:
            project.builder.leave(variant.place(extras[0]), "A reply holds text and buttons only.")
        if text:
            conditions = tuple((c.get("name", ""), c.get("value", "")) for c in variant.children("condition"))
            listed = [button for key in ("buttons", "quick_replies") for button in variant.children(key)]
            buttons = tuple(button.get("title", "") for button in listed)
            for title, button in zip(buttons, listed, strict=True):
                # A response is a template, so its payloads may double their braces.
                sent = button.get("payload", "").replace("{{", "{").replace("}}", "}")
                if title.strip() and sent != title:
                    project.buttons.setdefault(name, []).append(Button(title.strip(), sent, button.where))
            project.responses[name].append((Reply(text, conditions, buttons=buttons), variant.where))


def _read_flow(record: Record, kind: str, where: str, project: Project) -> None:
    conditions = list(record.children("condition"))
    form = next((name for condition in conditions if (name := condition.get("active_loop", ""))), "")
    is_conditional = bool(conditions)
    turns: list[Turn] = []
    steps = list(record.children("steps"))
    if any(step.fields.keys() >= {"user", "intent"} for step in steps):
        project.builder.leave(where, "It tests the bot. Have that conversation, and keep it as a test.")
        return
    for step in steps:
        options = [step, *step.children("or")]
        if intents := tuple(name for option in options if (name := option.get("intent", ""))):
            turns.append(Turn(intents, []))
        elif action := step.get("action", ""):
            turns = turns or [Turn((), [])]
            turns[-1].actions.append(action)
        elif not turns:  # it starts from a checkpoint or a slot's value
            is_conditional = True
    if turns:
        project.flows.append(Flow(where, turns, kind == "rule", is_conditional, form))
