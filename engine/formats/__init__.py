"""Corpus files: one module a format, each giving the same `Corpus` and a receipt."""

from collections import Counter
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType

from engine.corpus import Corpus
from engine.errors import FormatError
from engine.formats import archive, collector, gathering, held_out
from engine.formats.builder import Builder
from engine.formats.file import File
from engine.formats.receipt import Columns, Receipt

# Asked, and only then imported, in this order. Each has `recognise(file)`, which gives a key of LABELS or
# None, and `read(file, builder)` or, if its files refer to each other, `read_together(files, builder)`.
_READERS = (
    *("jsonl", "nlg_intents", "dialogflow", "alexa", "luis", "watson", "snips", "neuralnine"),
    *("chatito", "rasa", "tables"),
)
LABELS = {
    "nlg_intents": "nlg_intents.json",
    "jsonl": "JSON Lines",
    "neuralnine": "intents.json",
    "rasa-yaml": "Rasa YAML",
    "rasa-md": "Rasa Markdown",
    "rasa-json": "Rasa JSON",
    "dialogflow-es": "Dialogflow ES",
    "luis": "LUIS",
    "alexa": "Alexa",
    "watson-json": "Watson Assistant",
    "snips-yaml": "Snips YAML",
    "snips-json": "Snips JSON",
    "chatito": "Chatito",
    "csv": "CSV",
    "tsv": "TSV",
    "xlsx": "Excel",
}

Choices = Mapping[str, Columns] | None  # by the name of a table


def read(
    data: bytes, *, filename: str, language: str | None = None, columns: Choices = None
) -> tuple[Corpus, Receipt]:
    return read_files([(filename, data)], language=language, columns=columns)


def read_path(path: Path, *, language: str | None = None, columns: Choices = None) -> tuple[Corpus, Receipt]:
    """A file, a folder or a zip."""
    return _read(gathering.at(path), path.resolve().name if path.is_dir() else path.name, language, columns)


def read_files(
    files: Iterable[tuple[str, bytes]],
    *,
    language: str | None = None,
    columns: Choices = None,
    trained: held_out.Trained | None = None,
) -> tuple[Corpus, Receipt]:
    """Recognise each file or zip by content and skip bad records. FormatError if nothing is usable.

    `language` picks the code page and one language of several, and stands if the files state none.
    `trained` is what they will be added to, which lets a test set come by itself.
    """
    given = list(files)
    return _read(given, given[0][0] if given else "The upload", language, columns, trained)


@collector.paused()
def _read(
    given: Iterable[tuple[str, bytes]],
    name: str,
    language: str | None,
    columns: Choices,
    trained: held_out.Trained | None = None,
) -> tuple[Corpus, Receipt]:
    files = gathering.files(given, language or "en")
    builder = Builder(name, language, columns or {}, trained)
    groups: dict[ModuleType, list[File]] = {}
    sizes: Counter[str] = Counter()
    faults: list[tuple[File, FormatError]] = []
    tests = held_out.named(file.name for file in files)
    for file in sorted(files, key=lambda file: file.name in tests):  # the training files name the intents
        try:
            if found := _recognise(file):
                if file.name in tests and (file.place or (trained and held_out.is_plainly_named(file.name))):
                    file.place = file.name
                    builder.held_out.add(file.name)
                groups.setdefault(found[0], []).append(file)
                sizes[found[1]] += len(file.data)
            else:
                builder.spare[file.name] = file
        except FormatError as error:
            faults.append((file, error))
    if not groups:
        raise faults[0][1] if faults else _unknown(name)
    for reader in sorted(groups, key=lambda module: _READERS.index(module.__name__.rpartition(".")[2])):
        if hasattr(reader, "read_together"):
            reader.read_together(groups[reader], builder)
            continue
        for file in groups[reader]:
            try:
                reader.read(file, builder)
            except FormatError as error:
                if len(files) == 1 or error.code == "too-many":
                    raise
                faults.append((file, error))
    if builder.templates:
        from engine.formats import templates

        templates.fill(builder)
    _account_for_files(files, faults, builder)
    return builder.finish(sizes.most_common(1)[0][0])


def _recognise(file: File) -> tuple[ModuleType, str] | None:
    if (file.place or not file.data) and not gathering.may_be_corpus(file.name):
        return None
    for name in ("tables",) if archive.is_zip(file.data) else _READERS:
        reader = import_module(f"{__name__}.{name}")
        if found := reader.recognise(file):
            return reader, found
    return None


def _account_for_files(files: list[File], faults: list[tuple[File, FormatError]], builder: Builder) -> None:
    for file, fault in faults:
        (builder.leave if fault.code in ("empty", "not-text") else builder.skip)(file.name, str(fault))
    for name, file in builder.spare.items():
        if PurePath(name).suffix in gathering.CODE:
            builder.todo(None, name, "This is code, which is never run. Add an action if it is still needed.")
        else:
            builder.leave(
                file.name, "It is not in a known corpus format. To answer from it, add it as a document."
            )
    for problem in (problem for file in files for problem in file.altered):
        builder.alter(problem.where, problem.why)


def _unknown(name: str) -> FormatError:
    return FormatError(
        f"{name} is not in a known corpus format. Give a table of text and intent or of question and answer, "
        "an nlg_intents.json, intents.json or JSON Lines file, or an export of Rasa, Dialogflow ES, LUIS, "
        "Alexa, Watson Assistant, Snips or Chatito.",
        code="unknown-format",
    )
