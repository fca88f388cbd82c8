from django.test import Client
from django.urls import reverse
from sesame.utils import get_query_string


def test_a_password_leads_on_to_the_page_that_was_asked_for(client, cast):
    typed = {"username": "editor", "password": cast.password, "next": "/domains/travel/"}

    assert client.post(reverse("sign-in"), typed).url == "/domains/travel/"


def test_a_wrong_password_keeps_the_name_and_many_say_to_wait(client, cast, settings):
    settings.AXES_FAILURE_LIMIT = 2
    first, second = (
        client.post(reverse("sign-in"), {"username": "editor", "password": "x"}) for _ in range(2)
    )

    assert "do not match" in first.text
    assert 'value="editor"' in first.text
    assert (second.status_code, "too many wrong passwords" in second.text) == (429, True)


def test_a_link_works_once_and_then_says_so(client, cast):
    link = reverse("sign-in-link") + get_query_string(cast.editor)

    assert [client.get(link).url, client.get(link).url] == ["/", "/"]
    assert "already used" in Client().get(link).text


def test_a_write_from_another_site_is_refused_in_words(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.editor)

    response = client.post(reverse("train", args=["travel"]), headers={"Accept": "application/json"})

    assert (response.status_code, "its own page" in response.json()["error"]) == (403, True)
