"""Goes through every address, so that a new one cannot be left unguarded."""

import pytest
from django.urls import get_resolver, reverse

from intents.models import Job, ModelVersion, Utterance
from intents.services import replies, sources

PAGES = {
    "intents": [],
    "intent": ["intent"],
    "sources": [],
    "source": ["source"],
    "checks": [],
    "checks-count": [],
    "chat": [],
    "versions": [],
    "version": ["number"],
    "job": ["job"],
    "transfer": [],
    "export": [],
    "settings": [],
}
WRITES = {
    "slug": "add-intent add-source-files add-source-text add-source-url "
    "train import save-domain delete-domain",
    "intent": "save-intent delete-intent add-utterance add-slot add-reply",
    "utterance": "save-utterance tag-utterance delete-utterance",
    "slot": "save-slot delete-slot",
    "reply": "save-reply delete-reply",
    "source": "save-source refresh-source delete-source",
    "job": "cancel-job",
    "version": "publish",
    "change": "undo",
}
OF_NO_DOMAIN = {"domains", "sign-in", "sign-in-link", "sign-out", "new-domain", "add-domain"}
MARKUP = '<script>alert("x")</script>'


@pytest.fixture
def keys(cast):
    """One of everything, with markup wherever a user can type."""
    domain, intent = cast.domain, cast.intent
    domain.name = intent.name = intent.description = MARKUP
    domain.save()
    intent.save()
    intent.slots.filter(name="origin").update(name=MARKUP, prompt=MARKUP, type=MARKUP)
    reading = sources.add_text(domain, title=MARKUP, text=MARKUP, collection=MARKUP, by=cast.owner)
    domain.sources.update(markdown=MARKUP, error=MARKUP)
    return {
        "slug": domain.slug,
        "intent": intent.pk,
        "utterance": Utterance.objects.create(
            domain=domain, intent=intent, text=MARKUP * 2, spans=[[0, len(MARKUP), MARKUP]]
        ).pk,
        "slot": intent.slots.first().pk,
        "reply": replies.add(intent, text=MARKUP, by=cast.owner).pk,
        "source": reading.source_id,
        "change": reading.change_id,
        "job": Job.objects.create(domain=domain, kind=Job.Kind.TRAIN, log=MARKUP, error=MARKUP).pk,
        "version": ModelVersion.objects.create(domain=domain, number=1, manifest={"notes": [MARKUP]}).pk,
        "number": 1,
    }


@pytest.fixture
def pages(keys):
    urls = [reverse(name, args=[keys["slug"], *map(keys.get, rest)]) for name, rest in PAGES.items()]
    return [*urls, reverse("source-original", args=[keys["source"]])]


@pytest.fixture
def writes(keys):
    return [reverse(name, args=[keys[key]]) for key, names in WRITES.items() for name in names.split()]


def test_these_tests_know_every_address():
    named = {name for name in get_resolver("intents.web.urls").reverse_dict if isinstance(name, str)}

    assert named == {*PAGES, *" ".join(WRITES.values()).split(), *OF_NO_DOMAIN, "source-original", "say"}


def test_a_visitor_is_sent_to_sign_in(client, pages, writes):
    for url in [*pages, *writes, "/", "/new-domain/", "/add-domain", reverse("say", args=["travel"])]:
        assert client.post(url).url.startswith(reverse("sign-in")), url


def test_a_stranger_finds_nothing(client, cast, pages, writes):
    client.force_login(cast.stranger)

    assert {client.get(url).status_code for url in pages} == {404}
    assert {client.post(url).status_code for url in [*writes, reverse("say", args=["travel"])]} == {404}


def test_a_viewer_sees_everything_and_is_offered_and_allowed_no_write(client, cast, pages, writes):
    client.force_login(cast.viewer)

    for url in pages:
        response = client.get(url)
        assert response.status_code == 200, url
        assert b"data-post" not in response.getvalue(), url
    assert {client.post(url).status_code for url in writes} == {403}


def test_no_write_happens_on_a_get(editor, writes):
    assert {editor.get(url).status_code for url in writes} == {405}


def test_a_write_with_nothing_in_it_never_crashes(editor, writes):
    assert {editor.post(url).status_code for url in writes} <= {200, 400, 403, 404, 409}


def test_what_users_type_stays_text_on_every_page(editor, pages):
    for url in [*pages, "/", f"{pages[1]}?filter={MARKUP}&find={MARKUP}", f"{pages[3]}?edit"]:
        response = editor.get(url)
        if response["Content-Type"].startswith("text/html"):
            assert "<script>alert" not in response.text, url
        else:
            assert response["Content-Disposition"].startswith("attachment"), url
