"""The corpus that a version was trained from, and how it differs from another version's."""

from functools import lru_cache

import orjson
from django.core.files.storage import default_storage

from engine import differences, formats
from engine.corpus import Corpus
from engine.errors import BundleError
from engine.formats import collector
from engine.results import Json
from intents.models import ModelVersion


def corpus(version: ModelVersion) -> Corpus:
    return _read(_document(version.corpus.name or ""))


def between(old: ModelVersion, new: ModelVersion) -> differences.Differences:
    return _between(old.corpus.name or "", new.corpus.name or "")


@lru_cache(2)  # a snapshot never changes, and its pages are read one after another
@collector.paused()
def _between(old_file: str, new_file: str) -> differences.Differences:
    """Equal intents are written alike, so only those that differ need to be read."""
    old, new = _document(old_file), _document(new_file)
    earlier = {intent["id"]: intent for intent in old["intents"]}
    same = {intent["id"] for intent in new["intents"] if earlier.get(intent["id"]) == intent}
    for document in (old, new):
        document["intents"] = [intent for intent in document["intents"] if intent["id"] not in same]
    return differences.between(_read(old), _read(new))


def _document(name: str) -> Json:
    try:
        with default_storage.open(name) as file:
            return orjson.loads(file.read())
    except (OSError, orjson.JSONDecodeError) as error:
        raise BundleError(
            "The stored corpus of this version is missing or damaged.", "corpus-damaged"
        ) from error


def _read(document: Json) -> Corpus:
    return formats.read(orjson.dumps(document), filename="nlg_intents.json")[0]
