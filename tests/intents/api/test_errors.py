import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from intents.services import domains


@pytest.mark.parametrize("call", ["parse", "chat"])
@pytest.mark.parametrize("body", [{"text": ""}, {"text": "   "}, {}, {"text": 5}, {"text": "x" * 2001}])
def test_blank_missing_or_long_text_names_its_field(api, fault, call, body):
    status, _, field = fault(api.send(f"/domains/travel/{call}", **body))

    assert (status, field) == (400, "text")


@pytest.mark.parametrize("body", ["{", "[]", "null", "[" * 100_000, b"\xff\xfe\xfd"])
def test_a_body_that_is_no_json_object_is_refused(api, fault, body):
    assert fault(api.post("/api/v1/domains/travel/chat", body, content_type="application/json"))[0] == 400


def test_other_faults_have_the_same_shape(api, fault):
    assert fault(api.get("/api/v1/nothing")) == (404, "not-found", None)
    assert fault(api.get("/api/v1/intents/x")) == (400, "invalid", "id")
    assert fault(api.get(f"/api/v1/intents/{10**30}")) == (404, "not-found", None)
    assert fault(api.send("/domains", name="x", language="nope")) == (400, "invalid", "language")
    assert fault(api.get("/api/v1/domains/travel/export?format=doc")) == (400, "invalid", "format")
    assert fault(api.post("/api/v1/domains/travel/import")) == (400, "invalid", "file")
    assert fault(api.post("/api/v1/domains/travel/sources")) == (400, "invalid", "file")
    assert fault(api.send("/domains/travel/train")) == (400, "nothing-to-train", None)
    assert fault(api.send("/domains/travel/publish", version=7)) == (404, "not-found", "version")
    assert fault(api.send("/domains/travel/parse", text="hi")) == (409, "not-trained", None)
    assert fault(api.send("/domains/travel/chat", text="hi")) == (409, "not-trained", None)


def test_a_wrong_method_is_told_the_right_ones(api, fault):
    response = api.delete("/api/v1/domains")

    assert fault(response) == (405, "method-not-allowed", None)
    assert sorted(response["Allow"].split(", ")) == ["GET", "POST"]


def test_input_past_a_limit_is_told_the_limit(api, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2**20, 2
    files = [SimpleUploadedFile(f"{number}.csv", b"text,intent") for number in range(3)]

    long, many = (
        api.send("/domains", name="x" * 2**20),
        api.post("/api/v1/domains/travel/import", {"file": files}),
    )

    assert (long.status_code, "limit of 1 MB" in long.json()["error"]["message"]) == (400, True)
    assert (many.status_code, "limit of 2 files" in many.json()["error"]["message"]) == (400, True)


def test_a_crash_has_the_same_shape_and_tells_nothing(api, fault, monkeypatch):
    monkeypatch.setattr(domains, "create", lambda **_: {}["a secret"])
    api.raise_request_exception = False

    response = api.send("/domains", name="x")

    assert fault(response) == (500, "internal-server-error", None)
    assert b"secret" not in response.content


def test_health_needs_no_sign_in(db, client):
    assert client.get("/healthz").json() == {"status": "ok"}
