from engine.corpus import Span
from engine.text import markup, placeholders


def test_a_value_is_never_expanded_again():
    assert placeholders.fill("{a} on {date}", {"a": "{date}", "date": "C:\\new"}) == "{date} on C:\\new"


def test_doubled_and_stray_braces_are_literal():
    assert placeholders.fill("{{a}} { {a}", {"a": "1"}) == "{a} { 1"
    assert placeholders.names(placeholders.escape("{a}") + "{größe}{pick-up}") == ("größe", "pick-up")


def test_renaming_leaves_literal_braces_alone():
    assert placeholders.rename("{{to}} {to} {top}", "to", "city") == "{{to}} {city} {top}"


def test_markup_counts_code_points():
    utterance = markup.read("🍕 in [Oslo](city) [urgent] (now)")

    assert (utterance.text, utterance.spans) == ("🍕 in Oslo [urgent] (now)", (Span(5, 9, "city"),))
