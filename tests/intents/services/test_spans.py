import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.corpus import Span
from engine.text import markup, tokens
from intents.services import spans


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("to [Goa](city)", "🎉 fly to [Goa](city) now"),
        ("fly to [Gao](city)", "fly to [Goa](city)"),
        ("fly to [Goa](city) now", "fly to [New Delhi](city) now"),
        ("fly to [Goa](city)", "fly into [Pune](city)"),
        ("to [New York](city) now", "to [New Old York](city) now"),
        ("to [New York](city) now", "to [York](city) now"),
        ("to [Goa](city) now", "to now"),
        ("fly to [Goa](city)", "fly somewhere"),
        ("[Goa](city) is where I fly", "where I fly is [Goa](city)"),
        ("from [Goa](a) to [Pune](b)", "to [Pune](b) from [Goa](a)"),
        ("[2](adults) adults and [2](children) children", "[3](adults) adults and [2](children) children"),
        ("2 adults and [2](children) children", "we are 2 adults and [2](children) children"),
        ("订去[成都](city)的票", "订一张去[成都](city)的票"),
    ],
)
def test_spans_move_with_their_words(before, after):
    old, new = markup.read(before), markup.read(after)

    assert tuple(spans.follow(old.text, new.text, old.spans)) == new.spans


_TEXTS = st.lists(st.sampled_from(["a", "b", "c", "2", "🎉", ","]), min_size=1, max_size=8).map(" ".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(_TEXTS, _TEXTS)
def test_any_edit_leaves_spans_in_order_and_on_whole_words(old, new):
    tagged = [Span(start, end, f"s{start}") for start, end in tokens.offsets(old)]

    moved = spans.follow(old, new, tagged)

    edges = [edge for span in moved for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    assert set(edges) <= {edge for token in tokens.offsets(new) for edge in token}
    assert spans.follow(old, old, tagged) == tagged


@pytest.mark.parametrize(("start", "end", "words"), [(6, 11, (7, 10)), (8, 13, (7, 16)), (3, 4, None)])
def test_a_selection_is_trimmed_and_completed_to_whole_words(start, end, words):
    assert spans.whole_words("fly to New Delhi", start, end) == words
