import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text import tokens


@pytest.mark.parametrize(
    "value",
    ["jo.doe+x@example.org", "report-2.final.txt", "ORD-90210", "1,250.50", "10:30", "../x", "C:\\new"],
)
def test_an_identifier_is_one_token(value):
    assert tokens.split(f"use {value}, please.") == ["use", value, ",", "please", "."]


def test_words_joined_by_punctuation_are_split():
    assert tokens.split("Delhi-Mumbai,now") == ["Delhi", "-", "Mumbai", ",", "now"]


def test_scripts_without_spaces_split_by_character():
    assert tokens.split("去成都ok的票") == ["去", "成", "都", "ok", "的", "票"]


def test_devanagari_words_and_emoji_stay_whole():
    assert tokens.split("दिल्ली से 👍🏽") == ["दिल्ली", "से", "👍🏽"]


def test_folding_ignores_case_accents_quotes_and_unicode_form():
    assert tokens.fold(unicodedata.normalize("NFD", "SÃO Paulo’s ofﬁce")) == "sao paulo's office"
    assert tokens.fold("दिल्ली") == "दिल्ली"


def test_the_gist_ignores_spacing_and_punctuation():
    assert tokens.gist("  Hello,   there!! ") == "hello there"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_offsets_index_the_text_as_given(text):
    assert [text[start:end] for start, end in tokens.offsets(text)] == tokens.split(text)
