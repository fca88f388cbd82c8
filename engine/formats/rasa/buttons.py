"""A button sends its payload in Rasa, and its title here. So the title is taught what the payload said."""

from collections import defaultdict
from dataclasses import replace

from engine.corpus import TEXT, Slot
from engine.formats.rasa.annotations import Mark
from engine.formats.rasa.project import Example, Project
from engine.text import payload


def add_examples(project: Project) -> None:
    """Each title becomes an utterance of its payload's intent, unless it only answers a slot's question."""
    questions = {
        name
        for form, (slots, _) in project.forms.items()
        for slot in slots
        for name in project.question_names(form, slot)
    }
    taught: dict[str, set[str]] = defaultdict(set)
    for example in project.examples if project.buttons else ():
        taught[example.text.casefold()].add(example.intent)
    known = {*project.declared, *project.builder.drafts}
    wanted: dict[str, dict[str, Example]] = defaultdict(dict)
    others = (
        button for name, listed in project.buttons.items() if name not in questions for button in listed
    )
    for title, sent, where in others:
        stated = payload.read(sent) or payload.Payload(min(taught.get(sent.casefold(), {""})), {})
        if stated.intent in known:
            marks = [Mark(0, len(title), name, value=str(value)) for name, value in stated.entities.items()]
            wanted[title.casefold()].setdefault(
                stated.intent, Example(stated.intent, title, marks[:1], where)
            )
    for title, examples in wanted.items():
        first = next(iter(examples.values()))
        if len(meant := {*examples, *taught[title]}) > 1:
            what = f"The button {first.text!r} can mean {' or '.join(sorted(meant))}. Give it its own words."
            project.builder.todo(None, first.where, what)
        elif not taught[title]:
            project.examples.append(first)
            why = f"A button sends its title here, so {first.text!r} became an utterance of {first.intent!r}."
            project.builder.alter(first.where, why)


def with_titles(project: Project, slot: Slot, question: str) -> Slot:
    """The slot, of a type that knows each title under its question as the value that the payload gave."""
    entity = project.sources.get(slot.name, (slot.name, ""))[0]
    for title, sent, where in project.buttons.get(question, ()):
        stated = payload.read(sent)
        value = str(stated.entities.get(entity, title)) if stated else title
        if value != title and (slot.type == TEXT or slot.type in project.builder.types):
            slot = replace(slot, type=slot.name if slot.type == TEXT else slot.type)
            if kind := project.builder.slot_type(slot.type, where):
                kind.add(value, [title])
    return slot
