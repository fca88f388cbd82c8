import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from django.core.files.base import ContentFile

from engine.errors import BundleError
from intents.errors import Conflict, Refused
from intents.models import Source, SourceIndex
from intents.services import changes, chat, sources


@pytest.fixture
def ask(cast, run_jobs):
    conversation = chat.start(cast.domain, by=cast.editor)

    def ask(text="how long do refunds take"):
        run_jobs()
        return chat.say(conversation, text=text, version=None).answer

    return ask


@pytest.fixture
def site(tmp_path):
    (tmp_path / "refunds.html").write_text("<title>Refunds</title><p>Refunds take 9 days.</p>")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/refunds.html"
        server.shutdown()


def test_answers_follow_an_edit_a_delete_and_an_undo_in_one_open_chat(cast, ask):
    sources.add_text(cast.domain, title="Hours", text="We open at nine on weekdays.", by=cast.editor)
    job = sources.add_text(cast.domain, title="Policy", text="Refunds take 14 days.", by=cast.editor)
    answer = ask()
    assert (answer["reply"], answer["passages"][0]["title"]) == ("Refunds take 14 days.", "Policy")

    source = Source.objects.get(pk=job.source_id)
    edit = sources.edit(source, title="Policy", collection="", text="Refunds take 5 days.", by=cast.editor)
    assert ask()["reply"] == "Refunds take 5 days."

    deletion = sources.delete(source, by=cast.editor)
    assert ask()["kind"] == "fallback"

    changes.undo(deletion, by=cast.editor)
    assert ask()["reply"] == "Refunds take 5 days."
    changes.undo(edit, by=cast.editor)
    assert ask()["reply"] == "Refunds take 14 days."


def test_reading_a_source_does_not_stand_in_the_way_of_undoing_it(cast, ask):
    job = sources.add_text(cast.domain, text="Refunds take 14 days.", by=cast.editor)
    ask()

    changes.undo(job.change, by=cast.editor)

    with pytest.raises(Conflict, match="Train it, or add a document"):
        ask()


def test_a_damaged_index_is_rebuilt(cast, ask, run_jobs):
    sources.add_text(cast.domain, text="Refunds take 14 days.", by=cast.editor)
    run_jobs()
    Path(SourceIndex.objects.get().archive.path).write_bytes(b"torn")

    with pytest.raises(BundleError, match="being rebuilt"):
        ask()

    assert ask()["reply"] == "Refunds take 14 days."


def test_an_unreadable_file_fails_alone_and_keeps_its_bytes(cast, ask):
    sources.add_text(cast.domain, text="Refunds take 14 days.", by=cast.editor)
    job = sources.add_file(cast.domain, file=ContentFile(b"%PDF-1.4 torn", name="scan.pdf"), by=cast.editor)

    assert ask()["reply"] == "Refunds take 14 days."
    job.refresh_from_db()
    assert (job.state, job.source.state, job.source.error) == ("failed", "failed", job.error)
    assert "scan.pdf" in job.error
    with job.source.original.open() as file:
        assert file.read() == b"%PDF-1.4 torn"


def test_a_loopback_url_is_fetched_only_once_the_operator_lists_its_host(cast, ask, run_jobs, site, settings):
    job = sources.add_url(cast.domain, url=site, by=cast.editor)
    run_jobs()
    assert Source.objects.get().state == "failed"

    settings.FETCH_ALLOWED_HOSTS = ["127.0.0.1"]
    sources.refresh(Source.objects.get(pk=job.source_id), by=cast.editor)

    answer = ask()
    assert (answer["reply"], answer["passages"][0]["url"]) == ("Refunds take 9 days.", site)
    assert Source.objects.get().name == "Refunds"


@pytest.mark.parametrize("url", ["", "ftp://127.0.0.1/x", "not a url", "http://[", "http://127.0.0.1:port/"])
def test_what_is_no_web_address_is_refused_at_once(cast, url):
    with pytest.raises(Refused, match="not a web address"):
        sources.add_url(cast.domain, url=url, by=cast.editor)


def test_empty_text_is_refused_at_once(cast):
    with pytest.raises(Refused, match="empty"):
        sources.add_text(cast.domain, title="Nothing", text=" \n", by=cast.editor)
