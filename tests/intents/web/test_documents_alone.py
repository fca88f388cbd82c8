"""A bot that has documents and no intents is a whole bot."""

import pytest
from django.urls import reverse


@pytest.fixture
def shown(cast, editor, policy):
    cast.intent.delete()
    return lambda route: editor.get(reverse(route, args=["travel"])).text


@pytest.mark.parametrize(
    ("route", "words"),
    [
        ("chat", "Ask something that your documents answer."),
        ("intents", "The bot answers from"),
        ("versions", "Documents need none"),
    ],
)
def test_its_pages_do_not_ask_for_a_training(shown, route, words):
    page = shown(route)

    assert (words in page, 'id="train" class="primary"' in page) == (True, False)


def test_the_list_of_domains_says_that_it_answers(shown, editor):
    assert "Answers from documents" in editor.get(reverse("domains")).text


def test_the_checks_do_not_warn_of_it(shown):
    assert "badge" not in shown("checks-count")


@pytest.mark.parametrize(("text", "label"), [("hello", "Small talk"), ("zxq vlorp quux", "Not understood")])
def test_a_greeting_is_not_labelled_as_a_failure(shown, editor, text, label):
    assert label in editor.post(reverse("say", args=["travel"]), {"text": text}).json()["html"]
