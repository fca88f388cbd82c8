import json
import shutil
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from engine.results import Json
from intents.errors import Refused
from intents.models import Worker
from intents.selectors import workers
from intents.services import files, presence, recovery
from intents.services.backups import tables


def restore(path: Path, *, replace: bool = False) -> Json:
    """Returns the manifest. The database changes in one transaction, so a failure leaves it as it was."""
    manifest = _checked(path)
    _require_vacant(replace)
    with ZipFile(path) as archive:
        for name in _under(archive, "files/"):
            with archive.open(f"files/{name}") as entry:
                default_storage.delete(name)
                default_storage.save(name, File(entry))
        try:
            with connection.constraint_checks_disabled(), transaction.atomic():
                _load(archive, manifest)
        except IntegrityError as error:
            raise Refused(f"The rows of {path} do not fit together: {str(error).splitlines()[0]}") from None
        # Only under domains/: a bucket may hold files that are not the studio's.
        for name in set(files.walk("domains")) - set(_under(archive, "files/")) if replace else ():
            default_storage.delete(name)
        for name in _under(archive, "data/"):
            (target := settings.DATA / name).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(f"data/{name}") as entry, target.open("wb") as file:
                target.chmod(0o600)
                shutil.copyfileobj(entry, file)
    call_command("migrate", verbosity=0)
    presence.forget_all()
    recovery.requeue_running()
    return manifest


def _checked(path: Path) -> Json:
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            format, migrations = manifest["format"], set(map(tuple, manifest["migrations"]))
            escaping = any("/../" in name or "//" in name for name in archive.namelist())
            whole = not escaping and not archive.testzip()
    except (*files.DAMAGED_ZIP, KeyError, TypeError):
        whole = False
    if not whole:
        raise Refused(f"{path} is damaged, or is not a file that “backup” made.")
    if format != tables.FORMAT or not migrations <= MigrationLoader(None).graph.nodes.keys():
        raise Refused(f"{path} comes from a newer Intent Studio. Upgrade this one first.")
    return manifest


def _require_vacant(replace: bool) -> None:
    present = connection.introspection.table_names()
    if Worker._meta.db_table in present and workers.alive().exists():
        seconds = settings.SILENCE.total_seconds()
        raise Refused(f"A studio is running on this database. Stop it, and wait up to {seconds:g} seconds.")
    if User._meta.db_table in present and User.objects.exists() and not replace:
        raise Refused("This database holds a studio already. Use an empty one, or erase it with --replace.")


def _under(archive: ZipFile, prefix: str) -> list[str]:
    names = (name for name in archive.namelist() if name.startswith(prefix) and not name.endswith("/"))
    return [name.removeprefix(prefix) for name in names]


def _load(archive: ZipFile, manifest: Json) -> None:
    """Builds the tables as they were at the backup, so that later migrations can bring its rows along."""
    recorder = MigrationRecorder(connection)
    if applied := recorder.applied_migrations():
        with connection.schema_editor() as editor:
            for model in tables.at(applied):
                if not model._meta.auto_created:
                    editor.delete_model(model)
        recorder.flush()
    executor = MigrationExecutor(connection)
    plan = {step: None for key in manifest["migrations"] for step in executor.migration_plan([tuple(key)])}
    executor.migrate(targets=None, plan=list(plan))
    for model in tables.at(manifest["migrations"]):
        name = model._meta.db_table
        described = manifest["tables"].get(name)
        if not described or set(described["columns"]) != {field.column for field in tables.fields(model)}:
            raise Refused(f"The backup's table {name} does not fit this version of Intent Studio.")
        with archive.open(f"tables/{name}.jsonl") as lines:
            tables.insert(model, described["columns"], lines)
        if described["last_id"]:
            tables.set_last_id(model, described["last_id"])
    connection.check_constraints()
