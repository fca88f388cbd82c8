"""The `intents.json` of many tutorials: `{"intents": [{"tag", "patterns", "responses"}]}`."""

import re
from typing import Any

import orjson

from engine.corpus import Corpus, Reply, Utterance
from engine.formats import marks
from engine.formats.builder import Builder
from engine.formats.contexts import Contexts
from engine.formats.draft import OUT_OF_SCOPE
from engine.formats.file import File
from engine.formats.record import Record

_SPELLINGS = {
    "tag": ("tag", "intent", "name"),
    "patterns": ("patterns", "pattern", "text", "questions", "utterances"),
    "responses": ("responses", "response", "answers"),
}
_SETS = re.compile(r"context([_.]?state)?([_.]?set)?")
_NEEDS = re.compile(r"context([_.]?state)?[_.]?filter")


def recognise(file: File) -> str | None:
    for entry in _entries(file):
        if type(entry) is dict and sum(_key(entry, field) in entry for field in _SPELLINGS) >= 2:
            return "neuralnine"
    return None


def _entries(file: File) -> list[Any]:
    found = file.json
    if type(found) is dict:
        found = next((value for key, value in found.items() if key.lower() == "intents"), None)
    if type(found) is dict:  # by tag
        return [{"tag": tag} | entry for tag, entry in found.items() if type(entry) is dict]
    return found if type(found) is list else []


def _key(entry: dict[str, Any], field: str) -> str:
    keys = {key.lower(): key for key in entry}
    return next((keys[spelling] for spelling in _SPELLINGS[field] if spelling in keys), field)


def read(file: File, builder: Builder) -> None:
    contexts = Contexts(builder)
    for record in Record({"intents": _entries(file)}, file.place, builder).children("intents"):
        tag, patterns, responses = (_key(record.fields, field) for field in _SPELLINGS)
        if not (draft := record.intent(tag)):
            continue
        for where, text in record.placed_texts(patterns):
            builder.add_example(draft, Utterance(text), where)
        for where, text in record.placed_texts(responses):
            builder.add_wording(draft, Reply(marks.braced(text)), where)
        for key, value in record.fields.items():
            if _NEEDS.fullmatch(key.lower()):
                contexts.needs(draft, record.texts(key), record.where)
            elif key == "context" and type(value) is dict:
                contexts.needs(draft, record.child(key).texts("in"), record.where)
                contexts.sets(draft, record.child(key).get("out", ""))
            elif _SETS.fullmatch(key.lower()):
                for context in record.texts(key):
                    contexts.sets(draft, context)
    contexts.link()


def write(corpus: Corpus) -> bytes:
    """Each intent that another must follow sets a context named after that other."""
    followers: dict[str, list[str]] = {}
    for intent in corpus.intents:
        for name in intent.only_after:
            followers.setdefault(name, []).append(intent.name)
    entries = []
    for intent in corpus.intents:
        entry: dict[str, Any] = {
            "tag": intent.name,
            "patterns": [utterance.text for utterance in intent.utterances if not utterance.test_only],
            "responses": [reply.text for reply in intent.replies if reply.outcome != "failure"],
        }
        if names := followers.get(intent.name):
            entry["context_set"] = names[0] if len(names) == 1 else names
        if intent.only_after:
            entry["context_filter"] = intent.name
        entries.append(entry)
    if outside := [utterance.text for utterance in corpus.out_of_scope if not utterance.test_only]:
        entries.append({"tag": OUT_OF_SCOPE, "patterns": outside, "responses": []})
    return orjson.dumps({"intents": entries}, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
