import json

import pytest

from engine import formats
from engine.corpus import Slot, Span, Utterance

GOOD = {"text": "hello", "intent": "greet"}


def read(*lines):
    text = "\n".join(
        line if isinstance(line, str) else json.dumps(line, ensure_ascii=False) for line in lines
    )
    return formats.read(text.encode(), filename="train.jsonl")


def read_slots(text, *slots):
    corpus, receipt = read({"text": text, "intent": "fly", "slots": slots})
    return corpus.intents[0].utterances[0].spans, receipt


def test_lines_become_intents_with_their_slots_and_null_is_out_of_scope():
    goa = {"name": "city", "start": 9, "end": 12, "value": "Goa"}

    corpus, receipt = read(
        {"text": "🎉 fly to Goa", "intent": "fly", "slots": [goa]},
        {"text": "how deep\u2028is the sea", "intent": None},
        {"text": "a flight", "intent": "fly", "slots": []},
    )

    (fly,) = corpus.intents
    assert fly.utterances == (Utterance("🎉 fly to Goa", (Span(9, 12, "city"),)), Utterance("a flight"))
    assert fly.slots == (Slot("city"),)
    assert corpus.out_of_scope == (Utterance("how deep\u2028is the sea"),)
    assert (receipt.utterances, receipt.skipped, receipt.altered) == (3, (), ())


@pytest.mark.parametrize(
    ("line", "where", "why"),
    [
        ('{"text": "cut', "line 1, column 14", "not valid JSON"),
        ("[1]", "line 1", "Write an object"),
        ("[" * 200 + "]" * 200, "line 1", "nested deeper"),
        ({"intent": "a"}, "line 1, text", "missing"),
        ({"text": "hi"}, "line 1, intent", "null for an out-of-scope"),
        ({"text": "hi", "intent": ["a"]}, "line 1, intent", "Write text"),
        ({"text": "hi", "intent": " "}, "line 1", "name is empty"),
        ({"text": " ", "intent": "greet"}, "line 1", "utterance is empty"),
        ({"text": "a" * 2001, "intent": "greet"}, "line 1", "limit of 2,000"),
    ],
)
def test_a_bad_line_is_skipped_and_the_rest_kept(line, where, why):
    corpus, receipt = read(line, GOOD)

    assert [(intent.name, intent.utterances) for intent in corpus.intents] == [
        ("greet", (Utterance("hello"),))
    ]
    (problem,) = receipt.skipped
    assert problem.where == where
    assert why in problem.why


def test_the_same_records_in_one_json_list_read_the_same():
    assert read("[", json.dumps(GOOD) + ",", GOOD, "]") == read(GOOD, GOOD)


def test_of_overlapping_spans_the_inner_ones_are_kept():
    spans, receipt = read_slots(
        "from Goa to Pune",
        {"name": "route", "start": 5, "end": 16},
        {"name": "to", "start": 12, "end": 16},
        {"name": "from", "start": 5, "end": 8},
    )

    assert spans == (Span(5, 8, "from"), Span(12, 16, "to"))
    assert [problem.why[:21] for problem in receipt.altered] == ["Slot 'route' overlaps"]


def test_a_span_past_the_end_is_reported_and_its_utterance_kept():
    spans, receipt = read_slots("to Goa", {"name": "city", "start": 3, "end": 9})

    assert spans == ()
    assert "the utterance has 6 characters" in receipt.skipped[0].why


def test_offsets_counted_in_utf16_are_moved_to_their_value():
    spans, receipt = read_slots("🎉 to Goa", {"name": "city", "start": 6, "end": 9, "value": "Goa"})

    assert spans == (Span(5, 8, "city"),)
    assert len(receipt.altered) == 1


@pytest.mark.parametrize(
    ("text", "slot", "span"),
    [
        ("to NYC", {"start": 3, "end": 6, "value": "New York"}, (3, 6)),
        ("to Goa", {"value": "Goa"}, (3, 6)),
        ("to Goa", {"start": "3", "end": 6.0}, (3, 6)),
        ("for two", {"start": 4, "end": 7, "value": 2.0}, (4, 7)),
        ("for two, gate 2", {"start": 4, "end": 7, "value": 2}, (4, 7)),
        ("to NYC, New York", {"start": 3, "end": 6, "value": "New York"}, (3, 6)),
    ],
)
def test_a_value_may_be_canonical_or_come_without_offsets(text, slot, span):
    spans, receipt = read_slots(text, {"name": "x"} | slot)

    assert spans == (Span(*span, "x"),)
    assert receipt.skipped == receipt.altered == ()
