import re

import pytest
from django.test import Client
from django.urls import reverse

from intents.errors import Refused
from intents.models import Change, Conversation, ModelVersion, Sharing, Source, Turn
from intents.services import indexes, sharing
from intents.web import public


@pytest.fixture
def share(cast):
    def share(**fields):
        shared = sharing.of(cast.domain)
        sharing.update(shared, by=cast.owner, **fields)
        return shared.key

    return share


@pytest.fixture
def visitor():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def say(share, visitor, helpdesk_version):
    url = reverse("site-say", args=[share(link_on=True)])
    return lambda text, conversation="", **options: visitor.post(
        url, {"text": text, "conversation": conversation}, **options
    )


def statuses(visitor, key):
    shown = [visitor.get(reverse(name, args=[key])) for name in ("site-chat", "site-frame", "site-widget")]
    return [response.status_code for response in (*shown, visitor.post(reverse("site-say", args=[key])))]


def test_each_way_in_is_shut_until_an_owner_opens_it(share, visitor):
    key = share(title="Help")
    assert statuses(visitor, key) == [404, 404, 404, 404]

    share(widget_on=True)
    assert statuses(visitor, key) == [404, 404, 404, 404]

    share(origins=["example.com"])
    assert statuses(visitor, key) == [404, 200, 302, 400]

    share(widget_on=False, link_on=True)
    assert statuses(visitor, key) == [200, 404, 404, 400]


def test_an_editor_can_neither_share_nor_undo_an_owners_closing(editor, share):
    share(link_on=True)
    share(link_on=False)

    turned_on = editor.post(reverse("save-sharing", args=["travel"]), {"field": "link_on", "value": "true"})
    undone = editor.post(reverse("undo", args=[Change.objects.latest("pk").pk]))

    assert (turned_on.status_code, undone.status_code, Sharing.objects.get().link_on) == (403, 403, False)


def test_a_replaced_link_and_a_deleted_domain_are_closed(cast, share, visitor):
    old = share(link_on=True)
    sharing.renew(sharing.of(cast.domain), by=cast.owner)
    new = Sharing.objects.get().key
    assert (statuses(visitor, old)[0], statuses(visitor, new)[0]) == (404, 200)

    cast.domain.deleted_at = Change.objects.first().at
    cast.domain.save()
    assert set(statuses(visitor, new)) == {404}


def test_only_the_listed_sites_may_frame_the_widget(share, visitor):
    key = share(link_on=True, widget_on=True, origins=["https://Example.com:443/help?x", "http://*.a.org:81"])
    frame, page = (visitor.get(reverse(name, args=[key])) for name in ("site-frame", "site-chat"))

    (ancestors,) = re.findall("frame-ancestors ([^;]*)", frame["Content-Security-Policy"])
    assert set(ancestors.split()) == {"https://example.com", "http://*.a.org:81"}
    assert "X-Frame-Options" not in frame
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    as_a_page = visitor.get(reverse("site-frame", args=[key]), headers={"Sec-Fetch-Dest": "document"})
    assert as_a_page.status_code == 404


@pytest.mark.parametrize(
    "typed", ["*", "*.com", "a.com; script-src *", "ftp://a.com", "a.com:x", "a b", "https://"]
)
def test_what_is_no_site_is_refused(typed):
    with pytest.raises(Refused, match="not a site's address"):
        sharing.origin(typed)


def test_a_site_in_another_script_is_stored_as_browsers_name_it():
    assert sharing.origin("bücher.example") == "https://xn--bcher-kva.example"


def test_a_visitor_gets_the_live_version_and_no_scores(cast, say):
    ModelVersion.objects.create(domain=cast.domain, number=2, bundle="a draft that would not load")

    answer = say("hello")

    assert set(answer.json()) == {"html", "conversation"}
    assert re.sub(r"<[^>]*>", " ", answer.json()["html"]).split() == ["hello", "Hello!"]
    assert (Conversation.objects.get().channel, answer.cookies) == ("site", {})


def test_only_its_own_visitor_continues_a_conversation(say):
    mine = say("track my order").json()["conversation"]

    say("hello", conversation=str(Conversation.objects.get().pk))
    say("never mind", conversation=mine)

    assert sorted(Conversation.objects.values_list("length", flat=True)) == [1, 2]


def test_another_sites_script_is_refused(say):
    assert say("hello", headers={"Origin": "https://elsewhere.example"}).status_code == 403
    assert say("hello", headers={"Origin": "http://testserver"}).status_code == 200


def test_a_thumb_needs_the_turns_own_address(say, visitor):
    (url,) = re.findall(r'data-url="([^"]+)"', say("hello").json()["html"])
    other = say("hey") and Turn.objects.last()

    assert visitor.post(re.sub(r"turns/\d+", f"turns/{other.pk}", url), {"thumb": 1}).status_code == 404
    assert visitor.post(url, {"thumb": -1}).status_code == 200
    assert list(Turn.objects.values_list("thumb", flat=True)) == [-1, 0]


@pytest.mark.parametrize(
    ("url", "linked"),
    [
        ("https://example.com/baggage", True),
        ("https://example.com/baggage?token=1", False),
        ("http://wiki.internal/baggage", False),
    ],
)
def test_a_quoted_page_is_linked_only_if_it_is_public(settings, cast, say, policy, run_jobs, url, linked):
    settings.FETCH_ALLOWED_HOSTS = ["wiki.internal"]
    Source.objects.update(url=url, version=2)
    indexes.rebuild(cast.domain)

    html = say("how many kilograms of baggage does economy allow").json()["html"]

    assert ("20 kilograms" in html, "href" in html) == (True, linked)


def test_a_damaged_model_tells_a_visitor_nothing_of_the_server(say):
    ModelVersion.objects.update(bundle="missing.zip")

    answer = say("hello")

    assert (answer.status_code, "missing.zip" in answer.text) == (503, False)


def test_a_flood_from_one_address_is_slowed(say, monkeypatch):
    monkeypatch.setattr(public, "MESSAGES_A_MINUTE", 2)

    assert [say("hello").status_code for _ in range(3)] == [200, 200, 429]


def test_a_visitor_is_greeted_in_the_domains_language_or_the_owners_words(cast, share, visitor):
    cast.domain.language = "de"
    cast.domain.save()
    url = reverse("site-chat", args=[share(link_on=True)])
    assert "Womit kann ich helfen?" in visitor.get(url).text

    share(greeting="Servus!")

    assert re.findall('class="answered" dir="auto">(.*?)<', visitor.get(url).text) == ["Servus!"]
