"""A whole domain as one zip: its corpus, its settings and `sections`. Never a secret or a webhook."""

import io
import json
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from engine.corpus import Corpus
from engine.errors import FormatError
from engine.formats import archive, gathering, nlg_intents
from engine.formats.receipt import Problem
from intents.errors import Refused
from intents.models import Domain
from intents.services.sections import SECTIONS, Name, Record, SavedCorrection

T = TypeVar("T")

FORMAT, LABEL = "domain", "Whole domain"
VERSION = 1
MANIFEST, CORPUS = gathering.DOMAIN_MANIFEST, "nlg_intents.json"


class Settings(BaseModel):
    """Those that the corpus does not hold."""

    name: Name
    training_options: dict[str, Any] = {}
    keep_logs: bool | None = None
    log_days: int | None = None


class _Version(BaseModel):
    version: int


class _Manifest(_Version):
    settings: Settings


@dataclass
class Contents:
    files: dict[str, bytes]
    settings: Settings
    records: dict[str, list[Record]] = field(default_factory=dict)
    skipped: list[Problem] = field(default_factory=list)


def write(domain: Domain, corpus: Corpus) -> bytes:
    manifest = _Manifest(version=VERSION, settings=Settings.model_validate(domain, from_attributes=True))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=3) as out:
        out.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        out.writestr(CORPUS, nlg_intents.write(corpus))
        for name, shape in SECTIONS.items():
            rows = list(shape.rows(domain))
            records = [shape.of(row).model_dump(mode="json") for row in rows]
            out.writestr(f"{name}.json", json.dumps(records, ensure_ascii=False, indent=2))
            for row in rows:
                for path, content in shape.attachments(row).items():
                    out.writestr(path, content)
    return packed.getvalue()


def read(given: list[tuple[str, bytes]]) -> Contents | None:
    """The zip, or the folder that some browsers unpack it to. None for any other files."""
    filename = given[0][0].partition("/")[0]
    if any(_folder(archive.paths(data, name)) is not None for name, data in given):
        if len(given) > 1:
            raise Refused("One of these files is a whole domain. Import it by itself.", field="file")
        given = list(archive.unpack(given[0][1], filename))
    if (folder := _folder(path for path, _ in given)) is None:
        return None
    files = {path.removeprefix(folder): content for path, content in given}

    def parse(path: str, shape: type[T]) -> T:
        try:
            return TypeAdapter(shape).validate_json(files.get(path, b""))
        except ValidationError as error:
            message = f"{filename}: {path} is missing or damaged ({_first(error)}). Export the domain again."
            raise FormatError(message, "bad-domain") from error

    if (version := parse(MANIFEST, _Version).version) > VERSION:
        message = f"{filename} is of version {version}, from a newer studio. Upgrade this one to import it."
        raise FormatError(message, "newer-version")
    if CORPUS not in files:
        raise FormatError(f"{filename} lacks {CORPUS}. Export the domain again.", "bad-domain")
    contents = Contents(files, parse(MANIFEST, _Manifest).settings)
    for name in SECTIONS:
        if f"{name}.json" in files:  # an older zip lacks the newer sections
            _read_section(contents, name, parse(f"{name}.json", list))
    return contents


def _folder(paths: Iterable[str]) -> str | None:
    """Where the manifest is: a zip that was unpacked and packed again has it in a folder."""
    return next((path.removesuffix(MANIFEST) for path in paths if path.rpartition("/")[2] == MANIFEST), None)


def _read_section(contents: Contents, name: str, items: list[Any]) -> None:
    sources = {source.key for source in contents.records.get("sources", [])}
    kept = contents.records[name] = []
    for number, item in enumerate(items, 1):
        where = f"{name}.json, entry {number}"
        try:
            record = SECTIONS[name].model_validate(item)
        except ValidationError as error:
            contents.skipped.append(Problem(where, f"It is damaged ({_first(error)}). Add it by hand."))
            continue
        if isinstance(record, SavedCorrection) and record.source not in sources:
            contents.skipped.append(Problem(where, "Its document is not in the zip. Add it by hand."))
        else:
            kept.append(record)


def _first(error: ValidationError) -> str:
    fault = error.errors()[0]
    return ": ".join([*map(str, fault["loc"]), fault["msg"]])
