import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import FileField
from django.utils import timezone

from engine.results import Json
from intents import transactions
from intents.errors import Conflict, Refused
from intents.services import files
from intents.services.backups import tables

_TRIES = 20


def write(path: Path) -> Json:
    """Writes aside and renames, and returns the manifest. Nobody waits for it meanwhile."""
    if path.exists():
        raise Refused(f"{path} exists already. Choose another name.")
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise Refused("There is no studio in this database. Check STUDIO_DATA and DATABASE_URL.")
    manifest: Json = {"format": tables.FORMAT, "made": timezone.now().isoformat(), "migrations": migrations}
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as aside:  # only its owner can read it
        with ZipFile(aside, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            manifest |= _fill(archive, tables.at(migrations))
            archive.writestr("manifest.json", json.dumps(manifest, indent=1))
        aside.flush()
        os.fsync(aside.fileno())
        Path(aside.name).rename(path)
        Path(aside.name).touch()  # for the `with` to remove
    return manifest


def _fill(archive: ZipFile, models: list[tables.Table]) -> Json:
    """A stored file is whole before a row names it, and never changes. But it may go once no row does."""
    copied: set[str] = set()
    missing: set[str] = set()
    for _ in range(_TRIES):
        with transactions.one_moment():
            named = _named_files(models)
            copied |= _copy(archive, named - copied)
            if named - copied <= missing:  # what two moments both lack has not just been replaced
                described = {model._meta.db_table: _dump(archive, model) for model in models}
                break
        missing = named - copied
    else:
        raise Conflict("Stored files were replaced faster than they could be copied. Try again.")
    copied |= _copy(archive, set(files.walk()) - copied)  # those that only history or JSON names
    for path in (settings.DATA / "secret-key", *settings.DATA.glob("workspaces/**/*")):
        with suppress(FileNotFoundError):
            archive.write(path, f"data/{path.relative_to(settings.DATA)}")
    return {"tables": described, "files": len(copied), "missing": sorted(named - copied)}


def _named_files(models: list[tables.Table]) -> set[str]:
    return {
        name
        for model in models
        for field in tables.fields(model)
        if isinstance(field, FileField)
        for name in model._base_manager.values_list(field.attname, flat=True)
        if name
    }


def _copy(archive: ZipFile, names: Iterable[str]) -> set[str]:
    copied = set()
    for name in sorted(names):
        with suppress(FileNotFoundError), default_storage.open(name) as file:
            file.seek(0)  # S3 downloads only now, and a file that is gone must leave no entry
            with archive.open(f"files/{name}", "w", force_zip64=True) as entry:
                shutil.copyfileobj(file, entry)
            copied.add(name)
    return copied


def _dump(archive: ZipFile, model: tables.Table) -> Json:
    rows = 0
    with archive.open(f"tables/{model._meta.db_table}.jsonl", "w", force_zip64=True) as entry:
        for line in tables.lines(model):
            entry.write(line)
            rows += 1
    columns = [field.column for field in tables.fields(model)]
    return {"columns": columns, "rows": rows, "last_id": tables.last_id(model)}
