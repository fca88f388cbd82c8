import pytest

from intents.api.urls import api as routes
from intents.models import Token
from intents.services import domains, sources


def fault(response):
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"], error["field"]


def test_every_call_needs_a_token_and_a_session_is_none(cast, client):
    client.force_login(cast.owner)
    for path, methods in routes.get_openapi_schema()["paths"].items():
        for method in methods:
            for headers in ({}, {"Authorization": "Bearer wrong"}):
                response = client.generic(
                    method.upper(), path.format(slug="travel", id=1, version=1), headers=headers
                )
                assert fault(response) == (401, "unauthorized", None)


def test_a_token_is_stored_only_as_a_hash_and_ends_with_its_user(cast, api):
    assert api.defaults["HTTP_AUTHORIZATION"].split()[1] not in str(Token.objects.values().get())

    cast.editor.is_active = False
    cast.editor.save()

    assert api.get("/api/v1/domains").status_code == 401


def test_a_stranger_finds_nothing_and_a_viewer_cannot_write(cast, api_of):
    job = sources.add_text(cast.domain, text="Hello.", by=cast.editor)
    stranger, viewer = api_of(cast.stranger), api_of(cast.viewer)

    for path in ("/domains/travel/export", f"/jobs/{job.pk}"):
        assert fault(stranger.get(f"/api/v1{path}")) == (404, "not-found", None)
        assert viewer.get(f"/api/v1{path}").status_code == 200
    for path in ("train", "publish", "parse", "chat"):
        assert stranger.send(f"/domains/travel/{path}", version=1, text="hi").status_code == 404
    for path in ("/domains/travel/train", "/domains/travel/publish", f"/jobs/{job.pk}/cancel"):
        assert fault(viewer.send(path, version=1)) == (403, "forbidden", None)


@pytest.mark.parametrize("call", ["parse", "chat"])
@pytest.mark.parametrize("body", [{"text": ""}, {"text": "   "}, {}, {"text": 5}, {"text": "x" * 2001}])
def test_bad_text_names_its_field(api, call, body):
    status, _, field = fault(api.send(f"/domains/travel/{call}", **body))

    assert (status, field) == (400, "text")


def test_other_faults_have_the_same_shape(api):
    assert fault(api.get("/api/v1/nothing")) == (404, "not-found", None)
    assert fault(api.delete("/api/v1/domains")) == (405, "method-not-allowed", None)
    assert fault(api.post("/api/v1/domains", "{", content_type="application/json"))[0] == 400
    assert fault(api.send("/domains", name="x", language="nope")) == (400, "invalid", "language")
    assert fault(api.get("/api/v1/domains/travel/export?format=doc")) == (400, "invalid", "format")
    assert fault(api.post("/api/v1/domains/travel/import")) == (400, "invalid", "file")
    assert fault(api.post("/api/v1/domains/travel/sources")) == (400, "invalid", "file")
    assert fault(api.send("/domains/travel/train")) == (400, "nothing-to-train", None)
    assert fault(api.send("/domains/travel/publish", version=7)) == (404, "not-found", "version")
    assert fault(api.send("/domains/travel/parse", text="hi")) == (409, "not-trained", None)
    assert fault(api.send("/domains/travel/chat", text="hi")) == (409, "not-trained", None)


def test_a_crash_has_the_same_shape_and_tells_nothing(api, monkeypatch):
    monkeypatch.setattr(domains, "create", lambda **_: {}["a secret"])
    api.raise_request_exception = False

    response = api.send("/domains", name="x")

    assert fault(response) == (500, "internal-server-error", None)
    assert b"secret" not in response.content


def test_health_needs_no_sign_in(db, client):
    assert client.get("/healthz").json() == {"status": "ok"}
