"""Every page in routes.py, full and empty, in each look. Panels and dialogs are in their features' tests.

The pages are drawn first and handed to the browser afterwards, because Django makes no query while
Playwright runs.
"""

import shutil
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.contrib.staticfiles import finders
from django.db import connection
from django.urls import reverse
from playwright.sync_api import sync_playwright

from intents.models import Job, Source
from intents.services import domains
from tests.browser import looks
from tests.intents.web.furnished import furnish, run_jobs
from tests.intents.web.routes import PAGES, Page
from tests.intents.web.visiting import Visitor, addresses
from tests.receiver import receiving

NAMES = [name for name, route in PAGES.items() if isinstance(route, Page)]
# Other states of pages that routes.py names once.
VARIANTS = {
    "search": ["?q=order"],
    "replace": ["?q=order&with=parcel"],
    "sources": ["?q=baggage", "?add=text", "?add=url"],
    "source": ["?edit"],
}


@pytest.fixture
def studio(db, settings):
    with receiving() as receiver:
        settings.FETCH_ALLOWED_HOSTS = [f"127.0.0.1:{receiver.server_port}"]
        furnished = furnish(receiver)
    User.objects.filter(username="owner").update(is_superuser=True)
    return furnished


def visits(studio):
    """Each address, with the client that asks for it."""
    owner, nobody = Visitor(studio, "owner"), Visitor(studio, "nobody")
    slug, empty = studio.domain.slug, domains.create(name="Empty", by=owner.user)
    parameters = dict(addresses())
    for name in NAMES:
        visitor = nobody if name in ("sign-in", "join", "reset-password") else owner
        if name != "sign-in-link":  # it signs in and leads on
            yield from (
                (visitor.client, visitor.url(name) + query) for query in ["", *VARIANTS.get(name, ())]
            )
        if parameters[name] == ["slug"] and "/settings/" not in visitor.url(name):  # forms are never empty
            yield owner.client, reverse(name, args=[empty.slug])
    for route, rows in (
        ("job", Job.objects.filter(kind__in=("train", "preview"))),
        ("source", Source.objects.filter(state="failed")),
    ):
        yield from ((owner.client, reverse(route, args=[slug, row.pk])) for row in rows)
    yield owner.client, reverse("history", args=[slug], query={"change": studio.domain.changes.first().pk})
    yield owner.client, reverse("intents", args=["nowhere"])


def drawn(studio):
    asked = {url: client for client, url in visits(studio)}
    for url, client in asked.items():
        client.get(url)  # some pages queue their own work
    run_jobs()
    return {url: client.get(url) for url, client in asked.items()}


class Drawn(SimpleHTTPRequestHandler):
    """Serves its server's `responses`, and the static files."""

    def do_GET(self):
        response = self.server.responses.get(self.path, self.server.responses.get(urlsplit(self.path).path))
        if response is None:
            return super().do_GET()
        self.send_response(response.status_code)
        for header in response.items():
            self.send_header(*header)
        self.end_headers()
        return self.wfile.write(response.content)

    def translate_path(self, path):
        return (path.startswith("/static/") and finders.find(path.removeprefix("/static/"))) or ""

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(responses):
    with ThreadingHTTPServer(("127.0.0.1", 0), Drawn) as server:
        server.responses = responses
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="A page looks the same on every database")
def test_no_page_has_an_axe_violation_or_scrolls_sideways(studio, need):
    path = need(shutil.which("chromium"), "Chromium is not on PATH")
    responses = {url: response for url, response in drawn(studio).items() if not response.streaming}
    pages = [url for url, response in responses.items() if response.content.lower().startswith(b"<!doctype")]
    assert [url for url, response in responses.items() if response.status_code >= 400] == [
        "/domains/nowhere/"
    ]
    assert len(pages) > 60
    faults = []

    with serving(responses) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path).new_page(base_url=address)
        page.on("pageerror", lambda error: faults.append((page.url, str(error))))
        for url in pages:
            page.goto(url)
            faults += looks.faults(page)

    assert faults == []
