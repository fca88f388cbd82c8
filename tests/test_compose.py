"""docker-compose.yml's own commands, on real PostgreSQL and Redis, with no disk in common and files in S3."""

import re
import shlex

import pytest
import yaml

from tests import servers, travel
from tests.clients import Api, Editor
from tests.composed import FILE, LASTING, SERVICES, Composed
from tests.fixtures import sample
from tests.processes import Studio, wait_for

ROOT = FILE.parent


@pytest.fixture(scope="module")
def bucket():
    with servers.S3() as server:
        yield server


@pytest.fixture(scope="module")
def studio(postgresql, redis, bucket, tmp_path_factory):
    """The sample studio, made on this stack."""
    studio = Composed(
        tmp_path_factory.mktemp("composed"),
        apart=True,
        DATABASE_URL=postgresql.new_database(),
        BROKER_URL=redis.url,
        STUDIO_SECRET_KEY="the same for every service, since they share no disk",
        STUDIO_LOG_REQUESTS="true",
        **bucket.settings,
    )
    studio.token = studio.skip_the_demo()
    with studio:
        sample.fill(studio, studio.token)
        yield studio


def test_every_setting_is_documented_and_passed_on():
    read = set(re.findall(r'env\.\w+\("(\w+)"', (ROOT / "studio" / "settings.py").read_text()))
    manual = (ROOT / "docs" / "deploy.md").read_text()

    assert read - SERVICES["web"]["environment"].keys() == {"STUDIO_DATA"}  # the image sets it
    assert [name for name in read if f"`{name}`" not in manual] == []


def test_the_image_runs_the_web_command_and_not_as_root():
    dockerfile = (ROOT / "Dockerfile").read_text()

    command = yaml.safe_load(re.search(r"^CMD (.*)", dockerfile, re.MULTILINE)[1])

    assert command == shlex.split(SERVICES["web"]["command"])
    assert re.findall(r"^USER (.*)", dockerfile, re.MULTILINE) == ["studio"]


def test_every_service_passes_its_health_check(studio):
    assert [name for name in LASTING if not studio.passes_its_health_check(name)] == []
    assert "Everything is running" in Editor(studio).page("/status/").text


def test_files_are_in_the_bucket_and_a_backup_takes_them_out(studio, bucket, tmp_path):
    kinds = {name.split("/")[3] for name in bucket.names()}
    assert kinds == {"bundles", "corpora", "indexes", "sources"}
    assert list(studio.data.glob("**/files/*")) == []

    studio.manage("backup", tmp_path / "backup.zip")

    (local := Studio(tmp_path)).manage("restore", tmp_path / "backup.zip")
    with local:
        sample.require_whole(local)


def test_a_second_worker_trains_while_the_first_is_busy(studio):
    api = Api(studio, studio.token)
    first, second = (api.create_domain(name, travel.FILE) for name in ("First", "Second"))

    with studio.held_trainer():
        slow = api.train(first)
        wait_for(lambda: api.job(slow)["state"] == "running")
        studio.scale_up("training-worker")

        assert api.result(api.train(second))["version"] == 1
        assert api.job(slow)["state"] == "running"

    assert api.result(slow)["version"] == 1
    assert api.reply(first, "hello") == api.reply(second, "hello") == "Hello!"


def test_logs_name_routes_but_no_message_and_no_query_string(studio):
    api = Api(studio, studio.token)

    api.reply(sample.SLUG, "my passport number is Z4471902")
    api.call("POST", f"/domains/{sample.SLUG}/rasa/model/parse?token=Z4471902", json={"text": "Z4471902"})
    Editor(studio).page(f"/domains/{sample.SLUG}/search/?q=Z4471902")

    assert "POST /api/v1/domains/<slug>/chat in travel: 200" in studio.output
    assert "Z4471902" not in studio.output
    assert studio.token not in studio.output


def test_a_bucket_that_is_away_is_named_as_the_cause(studio, bucket):
    api = Api(studio, studio.token)

    with bucket.away():
        refused = api.call(
            "POST", f"/domains/{sample.SLUG}/sources", files={"file": ("a.md", b"Some words.")}
        )
        failed = api.outcome(api.train(sample.SLUG))
        status = Editor(studio).page("/status/").text

    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "storage-away")
    assert "file storage does not answer" in failed["error"]
    assert "Files cannot be stored" in status
    assert api.result(api.train(sample.SLUG))["version"] == 2
