from studio import memory
from tests.processes import Studio


def test_the_deployment_check_is_clean_behind_tls(tmp_path):
    printed = Studio(tmp_path, STUDIO_BEHIND_TLS="true").manage("check", "--deploy", "--fail-level=DEBUG")

    assert printed == "System check identified no issues (0 silenced).\n"


def test_a_bucket_without_keys_stops_the_start(tmp_path):
    done = Studio(tmp_path, STUDIO_S3_BUCKET="studio", AWS_EC2_METADATA_DISABLED="true").run("check")

    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "needs AWS_ACCESS_KEY_ID" in done.stderr


def test_a_blank_setting_means_its_default_and_a_wrong_one_is_named(tmp_path):
    code = "from django.conf import settings; print(settings.CACHE_MB)"
    done = Studio(tmp_path, STUDIO_CACHE_MB="1GB").run("check")

    assert Studio(tmp_path, STUDIO_CACHE_MB="").python(code) == "1024"
    assert done.stderr == "STUDIO_CACHE_MB is “1GB”. Set it to a plain number, with no unit.\n"


def test_a_containers_memory_limit_counts_as_the_machines_memory(tmp_path):
    limit = tmp_path / "memory.max"
    whole = memory.usable_mb(limit)

    def with_limit(text):
        limit.write_text(f"{text}\n")
        return memory.usable_mb(limit)

    assert [with_limit(text) for text in (2**28, "max", 2**60)] == [256, whole, whole]


def test_sqlite_overwrites_what_is_deleted(tmp_path):
    code = "from django.db import connection\n"
    code += "print(*connection.cursor().execute('PRAGMA secure_delete').fetchone())"

    assert Studio(tmp_path).python(code) == "1"
