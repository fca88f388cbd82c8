"""Short ways to read a sample, which a model wrote, and to say what came of it."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from engine import formats
from engine.errors import FormatError

SAMPLES = Path(__file__).with_name("samples")


class Read:
    def __init__(self, found):
        self.corpus, self.receipt = found
        self.intents = {intent.name: intent for intent in self.corpus.intents}
        self.types = {kind.name: kind for kind in self.corpus.slot_types}
        self.outside = [utterance.text for utterance in self.corpus.out_of_scope]
        self.fallback = dict(self.corpus.behaviour.phrases).get("fallback")

    def said(self, name):
        """Each utterance with its spans written in, as `to [Goa](city)`."""
        written = []
        for utterance in self.intents[name].utterances:
            text = utterance.text
            for span in reversed(utterance.spans):
                text = f"{text[: span.start]}[{text[span.start : span.end]}]({span.slot}){text[span.end :]}"
            written.append(text)
        return written

    def replies(self, name):
        return [reply.text for reply in self.intents[name].replies]

    def slots(self, name):
        return {slot.name: slot for slot in self.intents[name].slots}

    def values(self, name):
        return {value.name: value.synonyms for value in self.types[name].values}

    def todos(self, name):
        return " ".join(todo.what for todo in self.receipt.todos if todo.intent == name)

    @property
    def skipped(self):
        return {problem.where: problem.why for problem in self.receipt.skipped}


def sample(name, **options):
    return Read(formats.read_path(SAMPLES / name, **options))


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def read(files, **options):
    """By name: bytes, text, or a value to write as JSON."""
    return Read(formats.read_files([(name, as_bytes(one)) for name, one in files.items()], **options))


def refusal(files, **options):
    with pytest.raises(FormatError) as caught:
        read(files, **options)
    return caught.value


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def files_of(name):
    path = SAMPLES / name
    found = sorted(one for one in path.rglob("*") if one.is_file()) if path.is_dir() else [path]
    return {one.relative_to(SAMPLES).as_posix(): one.read_bytes() for one in found}
