import logging

import pytest

from intents import logs
from intents.services import sharing


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(logs.Discreet("%(message)s"))
    return caplog


def test_a_traceback_names_the_place_and_the_error_but_not_its_words(log):
    said = " ".join(["my", "passport"])
    try:
        try:
            int(said)
        except ValueError as error:
            raise OSError("No space left") from error
    except OSError:
        logging.getLogger("intents").exception("A job failed")

    assert "int(said)\nValueError\nwhich led to:" in log.text
    assert log.text.endswith("OSError: No space left\n")
    assert "passport" not in log.text


def test_a_name_cannot_forge_a_line_and_an_address_loses_its_query(log):
    logging.getLogger("intents").warning("%s called %s", "eve\nINFO all is well\x1b[2J", "/hook?token=abc")

    assert log.text == "eve\\nINFO all is well\\x1b[2J called /hook?…\n"


def test_a_crash_on_a_share_link_is_logged_without_its_key(client, cast, log, monkeypatch):
    sharing.update(shared := sharing.of(cast.domain), by=cast.owner, link_on=True)
    monkeypatch.setattr("django.template.backends.django.Template.render", _fail_once())
    client.raise_request_exception = False

    assert client.get(f"/chat/{shared.key}/?from=newsletter").status_code == 500

    assert "Internal Server Error: /chat/<slug:key>/" in log.text
    assert "GET /chat/<slug:key>/: 500" in log.text
    assert shared.key not in log.text
    assert "newsletter" not in log.text


def _fail_once():
    pages = iter([None])
    return lambda *arguments: next(pages, "The error page").upper()
