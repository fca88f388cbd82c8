"""A Rasa project: NLU data in YAML, Markdown or JSON, with its domain, rules and stories."""

import re

from engine.errors import FormatError
from engine.formats.builder import Builder
from engine.formats.file import File
from engine.formats.rasa import buttons, json_data, markdown, yaml_data
from engine.formats.rasa.dialogue import Dialogue
from engine.formats.rasa.project import Project

_YAML_KEY = re.compile(
    r"""^["']?(nlu|responses|templates|intents|entities|slots|forms"""
    r"""|actions|rules|stories|pipeline|policies)["']? *:""",
    re.MULTILINE,
)
_MARKDOWN = re.compile(r"^ *## *(intent|synonym|regex|lookup) *:", re.MULTILINE | re.IGNORECASE)
_STORY = re.compile(r"^##.*\n(?:[ \t]*\n)?\* *\S+(?:\{.*| OR .*| *<!--.*| *)\n[ \t]+- ", re.MULTILINE)


def recognise(file: File) -> str | None:
    if file.json is not None:
        return "rasa-json" if type(file.json) is dict and "rasa_nlu_data" in file.json else None
    if _YAML_KEY.search(file.text) and not file.is_named_as_prose and not file.is_named_as_table:
        return "rasa-yaml"
    return "rasa-md" if _MARKDOWN.search(file.text) or _STORY.search(file.text) else None


def read_together(files: list[File], builder: Builder) -> None:
    project = Project(builder)
    readers = {"rasa-yaml": yaml_data.read, "rasa-md": markdown.read, "rasa-json": json_data.read}
    faults = []
    for file in files:
        try:
            readers[recognise(file) or ""](file, project)
        except FormatError as error:
            faults.append((file.name, error))
    if len(faults) == len(files):
        raise faults[0][1]
    for name, fault in faults:
        builder.skip(name, str(fault))
    buttons.add_examples(project)
    project.add_examples()
    Dialogue(project).add()
