import lxml.html
import pytest

pytestmark = pytest.mark.django_db


@pytest.fixture
def calls(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    return {call["operationId"]: call for methods in paths.values() for call in methods.values()}


def test_every_call_is_described_with_its_token_and_its_failure(calls):
    failure = {"schema": {"$ref": "#/components/schemas/Failure"}}

    assert {"say", "rasa_parse", "add_utterance"} < calls.keys()
    for call in calls.values():
        assert (bool(call["security"]), call["responses"]["default"]["content"]["application/json"]) == (
            True,
            failure,
        )


def test_the_page_lists_every_call_and_loads_nothing_from_elsewhere(client, calls):
    page = lxml.html.fromstring(client.get("/api/v1/docs").text)

    assert set(page.xpath("//details/@id")) == calls.keys()
    assert {address.split("/")[1] for address in page.xpath("//@src | //link/@href")} == {"static"}
    assert "text string, required" in page.get_element_by_id("say").text_content()
