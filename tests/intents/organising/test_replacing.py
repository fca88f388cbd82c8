import pytest

from intents.errors import Conflict
from intents.selectors.search import Filter
from intents.services import replacing, slots


def replace(desk, old, new, **options):
    replacement = replacing.Replacement(Filter(old), new, **options)
    edits = replacing.plan(desk.domain, replacement)
    if ready := sum(not edit.fault for edit in edits):
        replacing.apply(desk.domain, replacement, previewed=ready, by=desk.by)
    return edits


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("🎉 fly to [Goa](to)", "fly", "get a plane", "🎉 get a plane to [Goa](to)"),
        ("[Bombay](a) to [bombay](b)", "Bombay", "Navi Mumbai", "[Navi Mumbai](a) to [Navi Mumbai](b)"),
        ("to [New York](to) now", "New", "Old", "to [Old York](to) now"),
        ("fly to [Goa](to) now", "to Goa", "towards Goa", "fly towards [Goa](to) now"),
        ("please fly please to [Goa](to) please", "please", "", "fly to [Goa](to)"),
        ("fly [cheap](fare) to [Goa](to)", "cheap", "", "fly to [Goa](to)"),
        ("订一张去[成都](to)的票", "一张", "两张票", "订两张票去[成都](to)的票"),
        ("a cat in a category", "cat", r"\1 $&", r"a \1 $& in a category"),
        ("a.c abc", "a.c", "x", "x abc"),
    ],
)
def test_spans_move_with_their_words(desk, before, old, new, after):
    desk.write("book_flight", before)

    replace(desk, old, new)

    assert desk.said("book_flight") == [after]


def test_case_and_parts_of_words_are_the_authors_choice(desk):
    desk.write("book_flight", "Colour [colours](what)")

    replace(desk, "colour", "color", match_case=True, inside_words=True)

    assert desk.said("book_flight") == ["Colour [colors](what)"]


def test_replies_and_questions_change_but_their_placeholders_do_not(desk):
    flight = desk.write("book_flight", answers=["Your origin is {origin}, {{ok}}."])
    slots.update(flight.slots.get(name="origin"), prompt="Which origin?", by=desk.by)

    replace(desk, "origin", "start")

    assert flight.replies.get().text == "Your start is {origin}, {{ok}}."
    assert flight.slots.get(name="origin").prompt == "Which start?"


def test_an_utterance_that_would_be_left_empty_is_skipped(desk):
    desk.write("greet", "hi", "hi there")

    edits = replace(desk, "hi", "")

    assert [edit.fault for edit in edits] == ["it would be empty", ""]
    assert desk.said("greet") == ["hi", "there"]


def test_nothing_is_replaced_that_the_preview_did_not_count(desk):
    desk.write("greet", "hi you", "hi there")

    with pytest.raises(Conflict, match="matches have changed"):
        replacing.apply(desk.domain, replacing.Replacement(Filter("hi"), "hey"), previewed=1, by=desk.by)


def test_many_matches_show_at_once_and_can_be_replaced_only_when_all_are_counted(desk, editor):
    desk.write("book_flight", *(f"flight {n}" for n in range(230)))
    address = "/domains/travel/replace/?q=flight&with=trip"

    first, counted = editor.get(address).text, editor.get(f"{address}&counted=1").text

    assert "<ins>trip</ins>" in first
    assert "Replace in" not in first
    assert "Replace in 230 texts" in counted
