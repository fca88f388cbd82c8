"""Each export reads back with all that it does not say it leaves out."""

import csv
import io
import json
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.corpus import Corpus, Intent, Reply, Slot, Span, Utterance
from engine.formats import archive
from engine.formats.writers import WRITERS
from tests.engine.formats.reading import SAMPLES, read, sample

AWKWARD = [
    *(
        "Goa",
        "no",
        "007",
        "1.10",
        "null",
        "成都",
        "🎉👍🏽",
        "e\u0301",
        "=1+1",
        "+",
        "-",
        "@a",
        "'",
        "'=",
        '"',
        ",",
    ),
    *(";", "#", ": ", "\t", "\n", "\\", "[a](b)", "[", "]", '{"entity": "x"}', "<r>", "</r>", "&", "_x000D_"),
    *("\u2028", "\x85", "\x0b", "\x1b", "*", "|"),
]
pieces = st.sampled_from(AWKWARD)
texts = st.lists(pieces, min_size=1, max_size=4).map("".join).map(str.strip).filter(bool)


@st.composite
def utterances(draw):
    text, spans = "", []
    for piece, slot in draw(
        st.lists(st.tuples(texts, st.sampled_from([None, "city", "pick-up"])), min_size=1, max_size=3)
    ):
        if slot:
            spans.append(Span(len(text), len(text) + len(piece), slot))
        text += f"{piece} "
    return Utterance(text[:-1], tuple(spans))


def several(strategy, least, key):
    return st.lists(strategy, min_size=least, max_size=3, unique_by=key).map(tuple)


wordings = texts.map(lambda text: text.replace("{", "{{").replace("}", "}}"))
intents = st.builds(
    Intent,
    st.sampled_from(["fly", "Fly", "no", "007", "pay bill", "=sum", "größe", "faq/hours"]),
    slots=st.just((Slot("city"), Slot("pick-up"))),
    utterances=several(utterances(), 1, lambda utterance: utterance.text),
    replies=several(
        st.builds(Reply, wordings | wordings.map("{} {{city}}".format)), 0, lambda reply: reply.text
    ),
)
corpora = st.builds(
    Corpus,
    st.just("bot"),
    several(intents, 1, lambda intent: intent.name),
    out_of_scope=several(st.builds(Utterance, texts), 0, lambda utterance: utterance.text),
)


def again(corpus, name):
    writer = WRITERS[name]
    return read({f"bot{writer.suffix}": writer.write(corpus)})


def held(corpus, name):
    return corpus.out_of_scope, [
        (
            intent.name,
            [replace(u, spans=()) if name == "neuralnine" else u for u in intent.utterances],
            [] if name == "jsonl" else [reply.text for reply in intent.replies],
        )
        for intent in corpus.intents
    ]


@pytest.mark.parametrize("name", WRITERS)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(corpora)
def test_names_utterances_spans_and_replies_come_back(name, corpus):
    found = again(corpus, name)

    assert held(found.corpus, name) == held(corpus, name)
    assert not any(problem.fault for problem in found.receipt.skipped)
    assert WRITERS[name].write(again(found.corpus, name).corpus) == WRITERS[name].write(found.corpus)


@pytest.mark.parametrize("name", WRITERS)
def test_every_awkward_text_comes_back_unchanged(name):
    said = tuple(Utterance(text) for piece in AWKWARD for text in (f"a{piece}b", f"<r>{piece}</r>"))
    corpus = Corpus("bot", (Intent("say", utterances=(*said, Utterance("=1+1"), Utterance("'=1+1"))),))

    assert again(corpus, name).intents["say"].utterances == corpus.intents[0].utterances


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
def test_whatever_is_imported_exports_whole(name):
    corpus = sample(name).corpus

    assert again(corpus, "nlg_intents").corpus == corpus


def test_a_formula_stays_text_in_a_spreadsheet():
    corpus = Corpus("bot", (Intent("-a", utterances=(Utterance("=1+1"),), replies=(Reply("@SUM(A1)"),)),))

    rows = list(csv.reader(io.StringIO(WRITERS["csv"].write(corpus).decode("utf-8-sig"))))
    sheet = dict(archive.unpack(WRITERS["xlsx"].write(corpus), "bot.xlsx"))["xl/worksheets/sheet1.xml"]

    assert (rows[1], b"<f>" in sheet) == (["'=1+1", "'-a", "'@SUM(A1)", ""], False)


def test_rasa_keeps_forms_conditions_buttons_and_slot_types():
    first = sample("rasa-yaml")

    second = again(first.corpus, "rasa")

    assert (second.slots("fly"), second.types) == (first.slots("fly"), first.types)
    assert [second.intents[name].replies for name in ("fly", "greet")] == [
        first.intents[name].replies for name in ("fly", "greet")
    ]
    document = yaml.safe_load(WRITERS["rasa"].write(first.corpus))
    assert document["forms"] == {"fly_form": {"required_slots": ["origin"]}}


def test_intents_json_keeps_the_order_of_intents():
    corpus = sample("intents.json").corpus

    assert again(corpus, "neuralnine").intents["yes"].only_after == ("order",)
    assert json.loads(WRITERS["neuralnine"].write(corpus))["intents"][0]["context_set"] == "yes"


def test_each_format_says_what_it_cannot_hold():
    corpus = sample("rasa-yaml").corpus

    assert WRITERS["nlg_intents"].losses(corpus) == []
    assert WRITERS["rasa"].losses(corpus) == ["2 links to a previous intent", "the conversation settings"]
    assert WRITERS["jsonl"].losses(corpus)[:2] == ["5 replies", "2 slot types"]
    assert "3 marked slot values" in WRITERS["neuralnine"].losses(corpus)


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "nlg_intents"])
def test_a_test_only_utterance_never_becomes_training_data(name):
    corpus = Corpus("bot", (Intent("greet", utterances=(Utterance("hi"), Utterance("yo", test_only=True))),))

    assert again(corpus, name).said("greet") == ["hi"]
    assert "1 test-only utterance" in WRITERS[name].losses(corpus)
