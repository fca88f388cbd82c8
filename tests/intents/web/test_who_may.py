"""Goes through every address as everybody, so that a new one cannot be left unguarded. See routes.py."""

from urllib.parse import parse_qs, urljoin, urlsplit

import lxml.html
import pytest
from django.db import transaction
from django.test import override_settings
from django.urls import resolve, reverse

from intents.models import Source
from intents.selectors import memories
from tests.intents.web.furnished import ASKED, MARKUP, PAGE, furnish, run_jobs
from tests.intents.web.routes import ADMINISTRATOR, ANYONE, CALLS, PAGES, SIGNED_IN, VIEWER, Who, Write
from tests.intents.web.visiting import Script, Visitor, addresses, operations
from tests.receiver import receiving

pytestmark = pytest.mark.django_db

EVERYBODY = ["nobody", "stranger", "administrator", "viewer", "editor", "owner"]
USES_NO_COOKIE = {"site-say", "site-rate"}
OFFERS = (
    "//*[not(@disabled)]/@data-post | //@formaction"
    " | //form[.//button or .//input[not(@type = 'hidden')]]/@action"
)
WRITES = [name for name, route in PAGES.items() if isinstance(route, Write)]


@pytest.fixture(scope="module")
def studio(django_db_setup, django_db_blocker, tmp_path_factory):
    data = tmp_path_factory.mktemp("furnished")
    with receiving() as receiver, django_db_blocker.unblock(), transaction.atomic():
        hosts = [f"127.0.0.1:{receiver.server_port}"]
        with override_settings(DATA=data, MEDIA_ROOT=data / "files", FETCH_ALLOWED_HOSTS=hosts):
            memories.forget()
            furnished = furnish(receiver)
            for name in ("checks", "inbox", "tests"):  # they queue their own work
                (owner := Visitor(furnished, "owner")).client.get(owner.url(name))
            run_jobs()
            yield furnished
        transaction.set_rollback(True)


def due(route, who):
    """What `who` must get. The administrator has no more right to a domain than any stranger."""
    if route.least == ANYONE:
        return "let in"
    if who == "nobody":
        return "asked to sign in"
    if route.least == SIGNED_IN:
        return "let in"
    if route.least == ADMINISTRATOR:
        return "let in" if who == "administrator" else 403
    if who in ("stranger", "administrator"):
        return 404
    return "let in" if Who[who.upper()] >= route.least else 404 if route.hidden else 403


def met(response, written):
    """A write that says nothing may be refused for that, but a refused caller changes nothing."""
    status = response.status_code
    if status == 401 or (status == 302 and response.url.startswith(f"{reverse('sign-in')}?")):
        status = "asked to sign in"
    elif status < 400 or (status in (400, 409) and response.request["REQUEST_METHOD"] != "GET"):
        return "let in"
    changed = set(written) - {"intents_token"} if "/api/" in response.request["PATH_INFO"] else set(written)
    return (status, changed) if changed else status


def differences(found, expected):
    return {name: f"{got}, not {expected(name)}" for name, got in found.items() if got != expected(name)}


def crawl(visitor):
    """Every page, and each kind of link on them: the address, the answer, and its HTML if it is that."""
    waiting = [
        visitor.url(name)
        for name in PAGES.keys() - WRITES
        if due(PAGES[name], visitor.user.username) == "let in"
    ]
    searches = "?" + "&".join(f"{key}={MARKUP}" for key in ("q", "find", "filter", "with", "page"))
    waiting = [*(url + searches for url in sorted(waiting) if "?" not in url), *sorted(waiting)]
    seen = set()
    while waiting:
        parts = urlsplit(url := waiting.pop())
        if (kind := (parts.path, *sorted(parse_qs(parts.query, keep_blank_values=True)))) in seen:
            continue
        seen.add(kind)
        response, _ = visitor.request("GET", url)
        is_html = response["Content-Type"].startswith("text/html") and response.content.strip()
        page = lxml.html.fromstring(response.text) if is_html else lxml.html.Element("html")
        yield url, response, page
        links = (urljoin(url, link) for link in page.xpath("//a/@href"))
        waiting += [link for link in links if link.startswith("/")]


def live_parts(page):
    """What would run or style inline."""
    return page.xpath(
        "//@*[starts-with(name(), 'on') or starts-with(name(), 'hx-on') or name() = 'style']"
        " | //style | //script[not(@src)][not(@type = 'application/json')]"
        " | //@href[starts-with(., 'javascript')]"
        " | //*[self::script or self::link or self::img]"
        "/@*[name() = 'src' or name() = 'href'][contains(., '//')]"
    )


def test_every_address_is_in_the_table():
    named = [name for name, _ in addresses()]

    assert sorted(named) == sorted([*PAGES, *(f"api:{name}" for name in CALLS), "api:api-root"])
    assert operations().keys() == CALLS.keys()


@pytest.mark.parametrize("who", EVERYBODY)
def test_each_page_and_write_lets_in_only_whom_it_should(studio, who):
    visitor = Visitor(studio, who)

    found = {name: met(*visitor.visit(name)) for name in PAGES}

    assert differences(found, lambda name: due(PAGES[name], who)) == {}


@pytest.mark.parametrize("who", EVERYBODY)
def test_each_call_lets_in_only_whom_it_should(studio, who):
    script = Script(studio, who)

    found = {name: met(*script.call(name)) for name in CALLS}

    assert differences(found, lambda name: due(CALLS[name], who)) == {}


def test_a_chat_token_only_chats_and_only_with_its_domain(studio):
    own, other = (Script(studio, "owner", domain) for domain in (studio.domain, studio.deleted))

    found = {name: met(*own.call(name)) for name in CALLS}

    assert differences(found, lambda name: "let in" if CALLS[name].chats else 403) == {}
    assert {met(*other.call(name)) for name in CALLS} == {403}


def test_a_session_opens_no_call(studio):
    script = Script(studio, "nobody")
    script.client = Visitor(studio, "owner").client

    assert {met(*script.call(name)) for name in CALLS} == {"asked to sign in"}


def test_a_deleted_domain_is_gone_for_its_members(studio):
    visitor, script = Visitor(studio, "owner"), Script(studio, "owner")
    type(studio.domain).objects.update(deleted_at=studio.deleted.deleted_at)
    still_open = {"restore-domain", "undo"}

    found = {
        name: met(*visitor.visit(name))
        for name, route in PAGES.items()
        if VIEWER <= route.least < ADMINISTRATOR or name.startswith("site-")
    }
    found |= {
        f"api:{name}": met(*script.call(name)) for name, route in CALLS.items() if route.least >= VIEWER
    }

    assert differences(found, lambda name: "let in" if name in still_open else 404) == {}


def test_no_write_happens_on_a_get(studio):
    visitor = Visitor(studio, "owner")

    assert differences({name: met(*visitor.visit(name, "GET")) for name in WRITES}, lambda _: 405) == {}


def test_nothing_is_posted_without_the_csrf_token(studio):
    visitor = Visitor(studio, "owner", enforce_csrf_checks=True)
    guarded = PAGES.keys() - USES_NO_COOKIE

    assert differences({name: met(*visitor.visit(name, "POST")) for name in guarded}, lambda _: 403) == {}


def test_what_anybody_wrote_stays_text_on_every_page(studio):
    faults, shown = {}, 0
    for url, response, page in crawl(Visitor(studio, "owner")):
        if response.status_code >= 400 or live_parts(page):
            faults[url] = response.status_code, live_parts(page)
        assert "default-src 'self'" in (policy := response["Content-Security-Policy"]), url
        assert ("unsafe" in policy, response["X-Content-Type-Options"]) == (False, "nosniff"), url
        shown += MARKUP in page.text_content()

    assert faults == {}
    assert shown > 50


@pytest.mark.parametrize("name", ["say", "site-say"])
@pytest.mark.parametrize(
    ("text", "shown"), [("track order A17", f"packed {MARKUP}"), (ASKED, f"20 kilograms of baggage {MARKUP}")]
)
def test_an_actions_result_and_a_passage_stay_text_in_a_chat(studio, name, text, shown):
    visitor = Visitor(studio, "viewer")

    response, _ = visitor.request("POST", visitor.url(name), {"text": text})

    page = lxml.html.fromstring(response.json()["html"])
    assert (live_parts(page), shown in page.text_content()) == ([], True)


def test_the_administrators_pages_keep_text_as_text(studio):
    visitor = Visitor(studio, "administrator")

    for name in ("status", "accounts"):
        page = lxml.html.fromstring(visitor.visit(name)[0].text)
        assert (live_parts(page), MARKUP in page.text_content()) == ([], True)


def test_a_viewer_is_offered_nothing_that_would_be_refused(studio):
    offered = {}
    for url, response, page in crawl(Visitor(studio, "viewer")):
        if response.status_code >= 400:
            offered[url] = response.status_code
        for target in page.xpath(OFFERS):
            name = resolve(urlsplit(urljoin(url, target)).path).view_name
            if due(PAGES[name], "viewer") != "let in":
                offered[url] = name

    assert offered == {}


def test_an_upload_comes_back_only_as_a_download(studio):
    visitor = Visitor(studio, "viewer")
    marked, page = (
        visitor.request("GET", reverse("source-original", args=[source.pk]))[0]
        for source in Source.objects.all()[:2]
    )

    assert (page["Content-Type"], page.getvalue().decode()) == ("application/octet-stream", PAGE)
    assert page["Content-Disposition"] == 'attachment; filename="animals.html"'
    assert marked["Content-Disposition"] == 'attachment; filename="{}.md"'.format(MARKUP.replace('"', r"\""))
    stored = Source.objects.first().original.name
    assert {
        visitor.request("GET", f"/{folder}{stored}")[0].status_code for folder in ("", "files/", "static/")
    } == {404}
