import json
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from pythonaibrain_nlp import load_intents

from engine import formats
from engine.corpus import (
    Behaviour,
    Corpus,
    Intent,
    ListValue,
    Reply,
    Retrieval,
    Slot,
    SlotType,
    Span,
    Utterance,
)
from engine.formats.nlg_intents import write
from engine.text import markup

FLY = Intent(
    "fly",
    slots=(Slot("city", required=True),),
    utterances=tuple(map(markup.read, ["fly to [Goa](city)", "[Goa](city) please", "off to [Agra](city)"])),
    replies=(Reply("Flying to {city}.", samples=(("city", "Goa"),)),),
)


def exported(intent):
    return json.loads(write(Corpus("travel", (intent,))))


def imported(document):
    corpus, receipt = formats.read(json.dumps(document).encode(), filename="export.json")
    assert receipt.skipped == ()
    return corpus.intents[0]


def examples(document):
    return document["intents"][0]["examples"]


def test_patterns_stand_under_their_values_beside_a_filled_reply():
    context = {"previous_intent": None}

    assert examples(exported(FLY)) == [
        {
            "slots": {"city": "Goa"},
            "context": context,
            "pattern": ["fly to Goa", "Goa please"],
            "reference_text": ["Flying to Goa."],
        },
        {
            "slots": {"city": "Agra"},
            "context": context,
            "pattern": ["off to Agra"],
            "reference_text": ["Flying to Agra."],
            "x_studio": {"repeats": "Flying to {city}."},
        },
    ]


def test_no_reply_yet_is_written_as_an_empty_text():
    assert {tuple(e["reference_text"]) for e in examples(exported(replace(FLY, replies=())))} == {("",)}


def test_a_test_only_utterance_is_never_a_pattern():
    intent = Intent("greet", utterances=(Utterance("hi"), Utterance("yo", test_only=True), Utterance("hey")))

    assert [example["pattern"] for example in examples(exported(intent))] == [["hi", "hey"]]
    assert imported(exported(intent)) == intent


def test_brackets_in_an_utterance_stay_text():
    utterance = Utterance("[urgent] fly to Goa (not Pune)", (Span(16, 19, "city"),))

    assert imported(exported(replace(FLY, utterances=(utterance,)))).utterances == (utterance,)


def test_an_edited_pattern_imports_with_the_edit_even_where_its_spans_were_stated():
    document = exported(replace(FLY, utterances=(markup.read("2 adults and [2](city) children"),)))
    assert examples(document)[0]["x_studio"]["slots"] == [
        {"name": "city", "start": 13, "end": 14, "value": "2"}
    ]

    examples(document)[0]["pattern"] = ["just 2 children"]

    assert imported(document).utterances == (markup.read("just [2](city) children"),)


def test_an_edited_reply_replaces_the_old_one_and_keeps_its_buttons():
    document = exported(replace(FLY, replies=(Reply("Flying to {city}.", buttons=("Thanks",)),)))

    examples(document)[0]["reference_text"] = ["Goa, here we come!"]

    assert imported(document).replies == (
        Reply("{city}, here we come!", samples=(("city", "Goa"),), buttons=("Thanks",)),
    )


def test_editing_a_repeated_reply_adds_a_wording():
    document = exported(FLY)

    examples(document)[1]["reference_text"] = ["Agra it is.", "Hello!"]

    assert [reply.text for reply in imported(document).replies] == [
        "Flying to {city}.",
        "{city} it is.",
        "Hello!",
    ]


def test_an_example_added_to_an_export_is_read_like_any_other():
    document = exported(FLY)

    examples(document).append(
        {"slots": {"city": "Pune", "kids": "no"}, "reference_text": "Pune, adults only."}
    )

    assert imported(document).replies[1] == Reply(
        "{city}, adults only.", conditions=(("kids", "no"),), samples=(("city", "Pune"),)
    )


def several(strategy, most=3, **options):
    return st.lists(strategy, max_size=most, **options).map(tuple)


def pairs(keys, values):
    return st.dictionaries(keys, values, max_size=2).map(lambda found: tuple(found.items()))


AWKWARD = [
    "Goa",
    "goa",
    "York",
    "New York",
    "2",
    "24",
    "no",
    "?",
    " ",
    "\n",
    "{",
    "}",
    "{city}",
    "{{",
    "成都",
    "İ",
]
pieces = st.sampled_from([*AWKWARD, "🎉👍🏽", "e\u0301", '"', "\\", "\\u0000", "[a](b)"])
texts = st.lists(pieces, max_size=4).map("".join) | st.text(
    st.characters(codec="utf-8", min_codepoint=1), max_size=4
)
names = texts.filter(str.strip)
slot_names = st.sampled_from(["city", "größe", "pick-up", "n"])
previous = st.sampled_from([None, None, "pay", ""])
fractions = st.floats(0, 1)


@st.composite
def utterances(draw):
    text, spans = "", []
    for piece, slot in draw(st.lists(st.tuples(pieces, st.none() | slot_names), max_size=4)):
        if slot:
            spans.append(Span(len(text), len(text) + len(piece), slot))
        text += piece + draw(st.sampled_from([" ", ""]))
    extras = draw(previous), draw(st.booleans()), draw(st.sampled_from(["", "", "(a|b)"]))
    return Utterance(text if text.strip() else text + ".", tuple(spans), *extras)


wordings = st.lists(pieces | slot_names.map("{{{}}}".format), max_size=4).map("".join)
replies = st.builds(Reply, wordings) | st.builds(
    Reply,
    wordings,
    pairs(slot_names, pieces),
    previous,
    st.sampled_from([None, "success", "failure"]),
    pairs(slot_names, pieces | texts),
    st.integers(1, 3),
    several(pieces, 1),
)
slots = st.builds(Slot, slot_names, texts, st.booleans(), texts, st.booleans(), several(texts, 1))
intents = st.builds(
    Intent,
    names,
    texts,
    texts,
    several(slots, unique_by=lambda slot: slot.name),
    several(utterances(), 5),
    several(replies, 4).flatmap(lambda found: st.sampled_from([found, found + found[:1]])),
    several(texts, 1),
    st.builds(Retrieval, st.booleans(), st.none() | texts, st.integers(1, 9)),
    st.booleans(),
    texts,
    st.booleans(),
    several(texts, 1),
)
list_values = st.builds(ListValue, texts, several(texts, 2))
corpora = st.builds(
    Corpus,
    names,
    several(intents, 2, unique_by=lambda intent: intent.name),
    st.sampled_from(["en", "zh"]),
    several(
        st.builds(SlotType, names, several(list_values, 2), st.booleans(), texts),
        2,
        unique_by=lambda t: t.name,
    ),
    several(utterances(), 2),
    st.builds(
        Behaviour,
        texts,
        fractions,
        st.none() | fractions,
        st.none() | fractions,
        st.booleans(),
        pairs(texts, texts),
    ),
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(corpora)
def test_any_export_reads_back_equal_and_loads_in_the_formats_own_package(corpus):
    data = write(corpus)

    again, receipt = formats.read(data, filename="export.json")

    assert again == corpus
    assert receipt.skipped == receipt.altered == ()
    assert write(again) == data
    assert [intent.id for intent in load_intents(json.loads(data)).intents] == [
        i.name for i in corpus.intents
    ]
