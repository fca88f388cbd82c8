from tests.processes import Studio


def test_the_deployment_check_is_clean_behind_tls(tmp_path):
    printed = Studio(tmp_path, STUDIO_BEHIND_TLS="true").manage("check", "--deploy", "--fail-level=DEBUG")

    assert printed == "System check identified no issues (0 silenced).\n"


def test_a_bucket_without_keys_stops_the_start(tmp_path):
    done = Studio(tmp_path, STUDIO_S3_BUCKET="studio", AWS_EC2_METADATA_DISABLED="true").run("check")

    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "needs AWS_ACCESS_KEY_ID" in done.stderr


def test_sqlite_overwrites_what_is_deleted(tmp_path):
    code = "from django.db import connection; print(*connection.cursor().execute('PRAGMA secure_delete').fetchone())"

    assert Studio(tmp_path).python(code) == "1"
