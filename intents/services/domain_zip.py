"""A whole domain as one zip: its corpus, its settings and `sections`. Never a secret or a webhook."""

import io
import json
import zipfile
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from engine.corpus import Corpus
from engine.errors import FormatError
from engine.formats import archive, nlg_intents
from engine.formats.receipt import Problem
from intents.models import Domain
from intents.services.sections import SECTIONS, Name, Record, SavedCorrection

T = TypeVar("T")

FORMAT, LABEL = "domain", "Whole domain"
VERSION = 1
MANIFEST, CORPUS = "intent-studio.json", "nlg_intents.json"


class Settings(BaseModel):
    """Those that the corpus does not hold."""

    name: Name
    training_options: dict[str, Any] = {}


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


def read(data: bytes, filename: str) -> Contents | None:
    """None for any other kind of file."""
    if (folder := _folder(data, filename)) is None:
        return None
    files = {path.removeprefix(folder): content for path, content in archive.unpack(data, filename)}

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


def _folder(data: bytes, filename: str) -> str | None:
    """Where the manifest is: a zip that was unpacked and packed again has it in a folder."""
    if not archive.is_archive(data, filename):
        return None
    with zipfile.ZipFile(io.BytesIO(data)) as opened:
        found = (path for path in opened.namelist() if path.rpartition("/")[2] == MANIFEST)
        return next((path.removesuffix(MANIFEST) for path in found if not archive.is_junk(path)), None)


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
