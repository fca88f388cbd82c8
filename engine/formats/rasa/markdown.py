"""Rasa 1's Markdown: NLU data, stories, and the replies of retrieval intents."""

import re

from engine.corpus import Reply
from engine.formats import marks
from engine.formats.file import File
from engine.formats.rasa.project import Flow, Project, Turn

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_SECTION = re.compile(r"##\s*(intent|synonym|regex|lookup)\s*:(.*)", re.IGNORECASE)


def read(file: File, project: Project) -> None:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), file.text)
    kind = name = heading = ""
    turns: list[Turn] = []
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := raw.strip()):
            continue
        where = file.at(f"line {number}")
        item = line[1:].strip() if line[0] in "-*+" else None
        if section := _SECTION.match(line):
            kind, name = section[1].lower(), section[2].strip()
            if kind == "intent":
                project.builder.label(name, where)
        elif line.startswith("##"):
            kind, heading, turns = "story", where, []
        elif kind == "story" and (item or line[0] == ">"):
            _read_step(line[0], item or "", turns, heading, where, project)
        elif kind == "intent" and item is not None:
            project.add_example(name, item, where)
        elif kind and item is not None:
            project.add_list(kind, name, [item], where)
        elif kind == "lookup":
            project.add_lookup_file(name, line, where)
        elif line[0] != "#":
            project.builder.skip(where, "This is not an item of a section. Start it with a dash, under one.")


def _read_step(bullet: str, item: str, turns: list[Turn], heading: str, where: str, project: Project) -> None:
    if bullet == "*":
        if not turns:
            project.flows.append(Flow(heading, turns, is_rule=False))
        turns.append(Turn(tuple(_name(option) for option in item.split(" OR ")), []))
    elif turns and "/" in turns[-1].intents[0] and not item.startswith(("respond_", "utter_", "action_")):
        project.responses[f"utter_{turns[-1].intents[0]}"].append((Reply(marks.braced(item)), where))
    elif turns and item and _name(item) not in ("slot", "form"):
        turns[-1].actions.append(_name(item))


def _name(step: str) -> str:
    return re.split(r"[{\s]", step.strip().removeprefix("/"), maxsplit=1)[0]
