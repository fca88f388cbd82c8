"""Corpus files: one module a format, each giving the same `Corpus` and a receipt."""

from pathlib import Path

from engine import limits
from engine.corpus import Corpus
from engine.errors import FormatError
from engine.formats import collector, jsonl, nlg_intents
from engine.formats.builder import Builder
from engine.formats.file import File
from engine.formats.receipt import Receipt

# Asked in this order. Each has `NAME`, `recognises(file)` and `read(file, builder)`.
_FORMATS = (jsonl, nlg_intents)


@collector.paused()
def read(data: bytes, *, filename: str) -> tuple[Corpus, Receipt]:
    """Recognise the format by content and skip bad records. FormatError if the whole file is unusable."""
    file = File(data, filename)
    for module in _FORMATS:
        if module.recognises(file):
            builder = Builder(file, module.NAME)
            module.read(file, builder)
            return builder.finish()
    raise FormatError(
        f"{filename} is not in a known corpus format. Give an nlg_intents.json file, with a list of "
        "'intents' that each have an 'id', or JSON Lines with a 'text' and an 'intent' on each line.",
        code="unknown-format",
    )


def read_path(path: Path) -> tuple[Corpus, Receipt]:
    try:
        with path.open("rb") as stream:
            data = stream.read(limits.CORPUS_BYTES + 1)  # enough to refuse it, however large it is
    except OSError as error:
        raise FormatError(
            f"{path} cannot be read: {error.strerror}. Give the path of a corpus file.", code="unreadable"
        ) from error
    return read(data, filename=path.name)
