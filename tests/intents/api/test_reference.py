import re
from pathlib import Path

import lxml.html
import pytest

from tests.intents.web.visiting import operations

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


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("list_sources", "state waiting | ready | failed"),
        ("get_job", "state queued | running | done | failed | cancelled"),
        ("export_corpus", "?format= nlg_intents | jsonl"),
    ],
)
def test_each_choice_lists_its_own_values(client, call, words):
    page = lxml.html.fromstring(client.get("/api/v1/docs").text)

    assert words in page.get_element_by_id(call).text_content()


def test_the_manual_lists_every_call_and_no_other():
    manual = (Path(__file__).parents[3] / "docs" / "api.md").read_text("utf-8")

    listed = {
        (method, f"/api/v1{path}")
        for methods, path in re.findall(r"^\| `([A-Z, ]+) (/[^`?]+)", manual, re.MULTILINE)
        for method in methods.split(", ")
    }

    assert listed == set(operations().values())
