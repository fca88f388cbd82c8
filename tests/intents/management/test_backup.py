import json
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from tests.clients import Api
from tests.fixtures import sample
from tests.processes import Studio, wait_for


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    studio = Studio(tmp_path_factory.mktemp("original"))
    token = studio.skip_the_demo()
    with studio:
        sample.fill(studio, token)
        yield studio


@pytest.fixture(scope="module")
def backup(original, tmp_path_factory):
    original.manage("backup", file := tmp_path_factory.mktemp("backups") / "studio.zip")
    return file


def contents(backup):
    """All but the workers, which a restore forgets. PostgreSQL reorders an object's keys."""
    with ZipFile(backup) as archive:
        return {
            name: list(map(json.loads, archive.open(name)))
            if name.startswith("tables/")
            else archive.read(name)
            for name in archive.namelist()
            if name not in ("manifest.json", "tables/intents_worker.jsonl")
        }


def rewritten(backup, to, changes):
    with ZipFile(backup) as old, ZipFile(to, "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name, bytes)(old.read(name)))
    return to


def refusal(studio, *arguments):
    done = studio.run(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def test_a_studio_moves_from_sqlite_to_postgresql_and_back_unchanged(backup, postgresql, tmp_path_factory):
    there = Studio(tmp_path_factory.mktemp("there"), DATABASE_URL=postgresql.new_database())
    back = Studio(tmp_path_factory.mktemp("back"))

    there.manage("restore", backup)
    there.manage("backup", from_there := there.data / "backup.zip")
    back.manage("restore", from_there)
    back.manage("backup", from_back := back.data / "backup.zip")

    assert contents(from_there) == contents(from_back) == contents(backup)
    with there:
        sample.require_whole(there)


def test_only_its_owner_can_read_a_backup(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert [file.name for file in backup.parent.iterdir()] == ["studio.zip"]


def test_a_backup_of_a_busy_studio_is_of_one_moment(original, backup, tmp_path):
    api, over, jobs = Api(original), threading.Event(), []
    slug = api.post("/domains", name="Busy")["slug"]

    def add_documents():
        while not over.is_set():
            jobs.append(api.add_document(slug, f"{len(jobs)}.md", f"Gate {len(jobs)} opens at nine."))
            api.result(jobs[-1])

    with ThreadPoolExecutor(1) as pool:
        adding = pool.submit(add_documents)
        try:
            before = wait_for(lambda: len(jobs))
            done = original.run("backup", tmp_path / "busy.zip")
        finally:
            over.set()
    adding.result()

    assert (done.returncode, done.stderr) == (0, "")
    (restored := Studio(tmp_path)).manage("restore", tmp_path / "busy.zip")
    with restored:
        restored.wait_until_idle()
        api = Api(restored, api.token)
        states = [source["state"] for source in api.get(f"/domains/{slug}/sources")]
        assert before <= len(states) <= len(jobs)
        assert set(states) == {"ready"}
        assert "opens at nine" in api.reply(slug, "when does gate 0 open")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_studio_is_only_replaced_on_request_and_by_a_backup_that_fits(backup, tmp_path, database, request):
    url = request.getfixturevalue("postgresql").new_database() if database == "postgresql" else ""
    studio = Studio(tmp_path, DATABASE_URL=url)
    studio.manage("setup")
    slugs = "from intents.models import Domain; print(*Domain.objects.values_list('slug', flat=True))"
    orphans = rewritten(backup, tmp_path / "orphans.zip", {"tables/intents_intent.jsonl": lambda rows: b""})

    assert "holds a studio already" in refusal(studio, "restore", backup)
    assert "do not fit together" in refusal(studio, "restore", orphans, "--replace")
    assert studio.python(slugs) == "customer-support"

    studio.manage("restore", backup, "--replace")
    studio.manage("backup", again := tmp_path / "again.zip")
    assert contents(again) == contents(backup)


def test_a_damaged_or_newer_backup_is_refused(backup, tmp_path):
    studio, data = Studio(tmp_path), backup.read_bytes()
    (flipped := tmp_path / "flipped.zip").write_bytes(data[:2000] + b"damage" + data[2006:])
    newer = rewritten(
        backup, tmp_path / "newer.zip", {"manifest.json": lambda old: old.replace(b'"0001_', b'"9999_')}
    )

    assert "is damaged" in refusal(studio, "restore", flipped)
    assert "newer Intent Studio" in refusal(studio, "restore", newer)
    assert "No such file" in refusal(studio, "restore", tmp_path / "absent.zip")
    assert "There is no studio" in refusal(studio, "backup", tmp_path / "empty.zip")


def test_neither_a_running_studio_nor_an_earlier_backup_is_overwritten(original, backup):
    assert "A studio is running" in refusal(original, "restore", backup, "--replace")
    assert "exists already" in refusal(original, "backup", backup)
