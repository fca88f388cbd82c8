import pytest

from engine.dialogue import phrases
from engine.dialogue.message import Message
from engine.text import placeholders


@pytest.mark.parametrize("language", phrases.LANGUAGES)
def test_each_language_has_every_phrase_with_the_same_placeholders(language):
    def shape(language):
        return {key: sorted(placeholders.names(text)) for key, text in phrases.defaults(language).items()}

    assert shape(language) == shape("en")


@pytest.mark.parametrize("language", phrases.LANGUAGES)
def test_the_way_out_names_a_word_that_cancels(language):
    spoken = phrases.of(language)

    assert spoken.cancel.find(Message(spoken.say("way_out")))


def test_a_region_gets_its_language_and_any_other_language_gets_english():
    assert (phrases.of("pt-BR").say("yes"), phrases.of("sw").say("yes")) == ("Sim", "Yes")


def test_a_reworded_button_is_understood():
    assert phrases.of("en", (("yes", "Make it so"),)).yes.find(Message("make it so!")) == [(0, 10)]


def test_an_unknown_placeholder_is_explained():
    assert phrases.problem("ask", "Your {name}?") == "This phrase has no value for {name}. It can use {slot}."
