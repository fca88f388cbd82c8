from itertools import islice

import pytest

from engine import demo
from engine.corpus import Span
from engine.text import patterns
from engine.text.patterns import Pattern, PatternError

CITIES = {"origin": ["Goa", "Pune"], "destination": ["Goa", "Pune"]}


def texts(pattern):
    return sorted(one.text for one in Pattern(pattern, CITIES).expansions())


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("(book|get) a [cheap] seat", ["book a cheap seat", "book a seat", "get a cheap seat", "get a seat"]),
        ("(a|b (c|d))", ["a", "b c", "b d"]),
        ("ticket(s|) (not Pune) :)", ["ticket (not Pune) :)", "tickets (not Pune) :)"]),
        (r"(a\|b|\{c\})", ["a|b", "{c}"]),
        ("(a|a|) [b]?", ["?", "a b?", "a?", "b?"]),
        ("{origin} to {destination}", ["Goa to Pune", "Pune to Goa"]),
        ("(订|买)去{destination}的票", ["买去Goa的票", "买去Pune的票", "订去Goa的票", "订去Pune的票"]),
    ],
)
def test_a_pattern_gives_each_of_its_expansions_once(pattern, expected):
    assert texts(pattern) == expected


def test_an_expansion_has_its_tags_and_its_pattern():
    text = "🎉 [um] ({destination}|{destination}) on [Friday](date)"

    found = {one.text: one for one in Pattern(text, CITIES).expansions()}["🎉 Pune on Friday"]

    assert (found.spans, found.pattern) == ((Span(2, 6, "destination"), Span(10, 16, "date")), text)


def test_a_vast_pattern_is_counted_and_sampled_without_being_built():
    pattern = Pattern("(a|b|c) " * 200, {})

    assert pattern.count == 3**200
    assert len({one.text for one in islice(pattern.expansions(), 500)}) == 500


def test_a_vast_pattern_that_always_reads_the_same_ends():
    assert texts("(a|a)" * 100) == ["a" * 100]


def test_a_sample_shows_the_branch_without_a_slot_too():
    pattern = Pattern("(fly|go|travel) [to {city}]", {"city": [f"city {n}" for n in range(5000)]})

    assert any(not one.spans for one in islice(pattern.expansions(), 10))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(a|b", "never closes"),
        ("[" * 11 + "a|b" + "]" * 11, "10 deep"),
        ("to {city}", "No value"),
        ("(a|b)" * 401, "at most 2,000"),
    ],
)
def test_a_faulty_pattern_is_refused_with_its_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        Pattern(text, {})


@pytest.mark.parametrize("text", ["[urgent] fly to Goa (not Pune)", "to [Goa](city)", "a | b :(", '{"a": 1}'])
def test_brackets_that_people_type_make_no_pattern(text):
    assert not patterns.is_pattern(text)


def test_a_renamed_slot_is_renamed_in_both_of_its_forms():
    assert patterns.rename("(city|{city}|[Goa](city))", "city", "to") == "(city|{to}|[Goa](to))"


def test_the_demo_grows_to_different_utterances_and_keeps_the_written_ones():
    for written, grown in zip(demo.corpus().intents, demo.corpus(per_intent=300).intents, strict=True):
        assert len({one.text for one in grown.utterances}) == 300
        assert grown.utterances[: len(written.utterances)] == written.utterances
        assert all(one.pattern for one in grown.utterances[len(written.utterances) :])
