import lxml.html
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from intents.models import Intent, Reply, Utterance
from tests.intents.web.routes import ADMINISTRATOR, EDITOR, PAGES, SIGNED_IN, VIEWER, Page
from tests.intents.web.visiting import addresses


def save(client, row, field, value, was):
    url = reverse(f"save-{row._meta.model_name}", args=[row.pk])
    return client.post(url, {"field": field, "value": value, "was": was})


def test_two_people_can_edit_different_fields_of_one_intent(editor, cast):
    save(editor, cast.intent, "description", "Fly", was="Book a flight")
    save(editor, cast.intent, "context_requirements", "previous_intent, name,, name", was="")

    cast.intent.refresh_from_db()
    assert (cast.intent.description, cast.intent.context_requirements) == ("Fly", ["previous_intent", "name"])


def test_a_stale_save_is_refused_with_the_stored_text(editor, cast):
    response = save(editor, cast.intent, "description", "Mine", was="An older one")

    assert (response.status_code, response.json()["stored"]) == (409, "Book a flight")


@pytest.mark.parametrize(
    ("field", "value", "was", "cause"),
    [
        ("retrieval_top_k", "many", "3", "whole number"),
        ("retrieval_top_k", "0", "3", "greater than or equal to 1"),
        ("name", " ", "book_flight", "cannot be empty"),
        ("dialogue_act", "", "inform", "needs a dialogue act"),
        ("domain_id", "2", "1", "cannot be changed"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(editor, cast, field, value, was, cause):
    response = save(editor, cast.intent, field, value, was)

    assert response.status_code == 400
    assert cause in response.json()["error"]


@pytest.mark.parametrize(
    ("stored", "spans"),
    [("fly to Goa", [[7, 10, "city"]]), ("  fly\r\nto Goa", [[10, 13, "city"]]), ("fly to Pune", [])],
)
def test_a_tag_lands_on_the_words_that_the_page_showed_or_nowhere(editor, cast, stored, spans):
    utterance = Utterance.objects.create(domain=cast.domain, intent=cast.intent, text=stored)

    editor.post(
        reverse("tag-utterance", args=[utterance.pk]),
        {"start": 7, "end": 10, "slot": "city", "was": "fly to Goa"},
    )

    assert cast.intent.utterances.get().spans == spans


def test_a_large_intent_is_paged_and_takes_no_more_queries(editor, cast):
    url = reverse("intent", args=["travel", cast.intent.pk])

    def grow(numbers):
        Utterance.objects.bulk_create(
            Utterance(domain=cast.domain, intent=cast.intent, text=f"way {n}") for n in numbers
        )
        Reply.objects.bulk_create(Reply(intent=cast.intent, text=f"reply {n}") for n in numbers)
        Intent.objects.bulk_create(Intent(domain=cast.domain, name=f"intent {n}") for n in numbers)
        with CaptureQueriesContext(connection) as queries:
            editor.get(url)
        return len(queries)

    assert grow(range(1)) == grow(range(1, 300))
    assert "51–100 of 300" in editor.get(url, {"page": 2}).text
    assert "1–50 of 300" in editor.get(url, {"page": "nonsense"}).text


def test_the_side_list_opens_at_the_page_of_the_open_intent(editor, cast):
    many = Intent.objects.bulk_create(Intent(domain=cast.domain, name=f"intent{n:03}") for n in range(250))
    url = reverse("intent", args=["travel", many[150].pk])

    assert "101–200 of 251" in editor.get(url).text
    assert "1–100 of 251" in editor.get(url, {"intents": 1}).text


def test_the_side_list_is_in_order_whatever_the_case(editor, cast):
    names = [*(f"Topic {n:03}" for n in range(100)), "Zoo", "apple"]
    *_, apple = Intent.objects.bulk_create(Intent(domain=cast.domain, name=name) for name in names)

    page = lxml.html.fromstring(editor.get(reverse("intent", args=["travel", apple.pk])).text)

    assert page.xpath("//*[@id='intent-list']//li//*[@class='clip']/text()")[:3] == [
        "apple",
        "book_flight",
        "Topic 000",
    ]


def test_checks_name_the_intent_and_follow_an_edit(editor, cast):
    url, fix = reverse("checks", args=["travel"]), "Write what the bot should answer."
    assert f'href="/domains/travel/intents/{cast.intent.pk}/#replies"' in editor.get(url).text
    assert fix in editor.get(url).text

    editor.post(reverse("add-reply", args=[cast.intent.pk]), {"text": "Booked."})

    assert fix not in editor.get(url).text


def test_export_lists_the_intents_without_a_reply(editor, cast):
    Reply.objects.create(intent=Intent.objects.create(domain=cast.domain, name="greeting"), text="Hi")

    page = editor.get(reverse("transfer", args=["travel"])).text

    assert ("book_flight" in page, "greeting" in page) == (True, False)


def test_only_its_owner_deletes_a_domain_and_undo_brings_it_back(editor, client, cast):
    assert editor.post(reverse("delete-domain", args=["travel"])).status_code == 403
    client.force_login(cast.owner)

    answer = client.post(reverse("delete-domain", args=["travel"])).json()
    assert client.get("/domains/travel/").status_code == 404
    client.post(answer["undo"])

    assert client.get("/domains/travel/").status_code == 200


@pytest.mark.parametrize(("who", "most"), [("viewer", VIEWER), ("editor", EDITOR), ("owner", ADMINISTRATOR)])
def test_the_jump_box_reaches_every_page_that_its_reader_may_open(client, cast, who, most):
    cast.owner.is_superuser = True
    cast.owner.save()
    client.force_login(getattr(cast, who))
    not_pages = {"jump", "checks-count", "intent-names", "export"}

    offered = {
        resolve(address.split("?")[0]).url_name
        for vowel in "aeiou"
        for address in lxml.html.fromstring(
            client.get(reverse("jump", args=["travel"]), {"q": vowel}).text
        ).xpath("//a/@href")
    }

    assert offered - {"intent", "api-reference"} == {
        name
        for name, parameters in addresses()
        if isinstance(route := PAGES.get(name), Page)
        and SIGNED_IN <= route.least <= most
        and parameters in ([], ["slug"])
        and name not in not_pages
    }
