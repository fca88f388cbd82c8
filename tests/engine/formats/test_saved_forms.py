"""Every format, as editors and other systems save it, and with each of its values spoilt in turn."""

import copy
import json
from contextlib import suppress

import pytest

from engine import checks
from engine.errors import FormatError
from engine.formats.writers import WRITERS
from tests.engine.formats.reading import SAMPLES, files_of, read, zipped

NAMES = sorted(path.name for path in SAMPLES.iterdir())
FORMS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "ansi": lambda text: text.encode("gb18030" if "成都" in text else "cp1252"),
    "padded": lambda text: ("\n" + text.replace("\n", "  \n") + "\n\n").encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", NAMES)
def test_it_reads_like_the_clean_file(name, form):
    clean, language = files_of(name), "zh" if name == "rasa.json" else None
    if name == "luis.json":  # no code page has an emoji
        clean = {name: clean[name].replace("🙂".encode(), b"ok")}

    saved = {path: FORMS[form](data.decode()) for path, data in clean.items()}

    assert read(saved, language=language).corpus == read(clean, language=language).corpus


@pytest.mark.parametrize("name", NAMES)
def test_it_is_found_in_a_zip_among_other_files(name):
    others = {"README.md": "# A bot\n\nIt chats, a little.", "logo.png": b"\x89PNG", "actions.py": "exit()"}

    found = read({"bot.zip": zipped(files_of(name) | others)})

    assert found.intents == read(files_of(name)).intents
    assert ({"README.md", "logo.png"} <= found.skipped.keys(), "never run" in found.todos(None)) == (
        True,
        True,
    )


def spoilt(value):
    """Copies of a JSON value, each with one part of another kind."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for other in (None, -1, "", [[]], {"": 1.5}, *spoilt(value[key])):
            changed = copy.copy(value)
            changed[key] = other
            yield changed


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith((".json", "dialogflow"))])
def test_no_spoilt_value_crashes_a_reader_or_gives_a_corpus_with_errors(name):
    files = files_of(name)
    for path, data in files.items():
        for document in spoilt(json.loads(data)):
            with suppress(FormatError):
                corpus = read(files | {path: document}).corpus

                assert [f for f in checks.run(corpus) if f.severity == "error"] == [], document
                assert WRITERS["nlg_intents"].write(corpus)
