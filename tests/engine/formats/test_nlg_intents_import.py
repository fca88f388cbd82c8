"""Files that another tool, or a person, wrote."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import checks, formats
from engine.corpus import Reply, Retrieval, Slot, Span, Utterance
from engine.errors import FormatError
from engine.text.placeholders import fill


def intent(*examples, **fields):
    names = {name: None for example in examples for name in example.get("slots", {})}
    slots = [{"name": name} for name in names]
    return {
        "id": "a",
        "description": "",
        "dialogue_act": "inform",
        "slots": slots,
        "examples": examples,
    } | fields


def example(*wordings, pattern=(), after=None, **slots):
    return {
        "slots": slots,
        "context": {"previous_intent": after},
        "pattern": pattern,
        "reference_text": wordings,
    }


def read(*intents):
    document = {"version": "1.0", "domain": "travel", "intents": intents}
    return formats.read(json.dumps(document).encode(), filename="nlg_intents.json")


def replies(*examples):
    return read(intent(*examples))[0].intents[0].replies


def conditions(*examples):
    return [(reply.text, dict(reply.conditions)) for reply in replies(*examples)]


def test_patterns_become_utterances_and_reference_texts_replies():
    corpus, receipt = read(
        intent(
            {"slots": {"origin": "Pune"}, "pattern": "out of Pune", "reference_text": "Flights from Pune."},
            slots=[{"name": "origin", "type": "city", "required": "true"}],
            retrieval={"enabled": True, "corpus_ref": "policy", "top_k": 2},
        )
    )

    (found,) = corpus.intents
    assert found.utterances == (Utterance("out of Pune", (Span(7, 11, "origin"),)),)
    assert found.replies == (Reply("Flights from {origin}.", samples=(("origin", "Pune"),)),)
    assert found.slots == (Slot("origin", "city", required=True),)
    assert found.retrieval == Retrieval(enabled=True, collection="policy", top_k=2)
    assert (corpus.name, found.exact, receipt.skipped, receipt.altered) == ("travel", False, (), ())


@pytest.mark.parametrize("slot", ["orderId", "pick-up", "größe"])
@pytest.mark.parametrize(
    ("value", "said"),
    [(0, "0"), (False, "false"), (1250.5, "1,250.50"), (2.0, "2")]
    + [(text, text) for text in ["O'Hare", "a@b.co", "C:\\new", "{date}"]],
)
def test_any_name_and_any_value_make_a_placeholder(slot, value, said):
    (reply,) = replies(example(f"It is {said} for 24 hours.", **{slot: value}))

    assert reply == Reply(f"It is {{{slot}}} for 24 hours.", samples=((slot, said),))


def test_a_list_of_values_is_several_spans_and_one_placeholder():
    corpus, _ = read(intent(example("With ham and egg.", pattern=["egg, ham"], topping=["ham", "egg"])))

    assert corpus.intents[0].utterances[0].values == (("topping", "egg"), ("topping", "ham"))
    assert corpus.intents[0].replies[0].text == "With {topping}."


def test_braces_are_literal_unless_they_name_a_slot():
    (reply,) = replies(example('Send {"a": 1} to {city} }', city="Goa"))

    assert fill(reply.text, {"city": "Agra"}) == 'Send {"a": 1} to Agra }'


def test_equal_wordings_merge_with_a_count():
    assert replies(example("To Goa", city="Goa"), example("To Agra", "To Agra", city="Agra")) == (
        Reply("To {city}", samples=(("city", "Goa"),), count=3),
    )


def test_yes_and_no_are_conditions_even_where_the_word_is_said():
    assert conditions(
        example("Sorry, no children.", kids="no"), example("Children welcome.", kids="yes")
    ) == [
        ("Sorry, no children.", {"kids": "no"}),
        ("Children welcome.", {"kids": "yes"}),
    ]


def test_a_value_that_is_never_said_is_a_condition_on_evidence_from_every_intent():
    corpus, _ = read(
        intent(example("Any price, then.", price="whatever"), example("A cheap one.", price="cheap")),
        intent(example("Found one at any price.", price="whatever"), id="b"),
    )

    assert [reply.conditions for found in corpus.intents for reply in found.replies] == [
        (("price", "whatever"),),
        (),
        (("price", "whatever"),),
    ]


@pytest.mark.parametrize("pattern", [(), ["vegan or keto?"]])
def test_values_that_only_choose_between_wordings_are_conditions(pattern):
    tofu, steak = (
        example("Try the tofu.", pattern=pattern, diet="vegan"),
        example("Try the steak.", pattern=pattern, diet="keto"),
    )

    assert conditions(tofu, steak) == [
        ("Try the tofu.", {"diet": "vegan"}),
        ("Try the steak.", {"diet": "keto"}),
    ]


@pytest.mark.parametrize(
    "examples",
    [
        [example("Hello!", name="Sam")],
        [example("Hello!", "Hi!", "Hey!", "Hi Sam!", name="Sam")],
        [example("Hello!", name="Sam"), example("Hi Ann!", name="Ann")],
        [example("Hello!", name="Sam"), example("Hello!", name="Ann")],
        [example("Hello!", pattern="I'm Sam", name="Sam"), example("Hi!", pattern="I'm Ann", name="Ann")],
        [
            example("Hello!", "Hey!", pattern="I'm Sam", name="Sam"),
            example("Hi!", pattern="It's Ann", name="Ann"),
        ],
        [example("Hello!", name="Sam"), example("Hey!", name="Sam"), example("Hi Sam!", "Yo!", name="Sam")],
    ],
)
def test_a_value_that_a_wording_merely_leaves_out_is_no_condition(examples):
    assert {reply.conditions for reply in replies(*examples)} == {()}


def test_the_previous_intent_is_a_replys_condition_only_where_examples_differ_in_it():
    same = read(intent(example("Done.", pattern="yes", after="pay")))[0].intents[0]
    differing = replies(example("Paid.", after="pay"), example("Hello."))

    assert (same.utterances[0].previous_intent, same.replies[0].previous_intent) == ("pay", None)
    assert [reply.previous_intent for reply in differing] == ["pay", None]


def test_replies_without_placeholders_are_said_exactly_and_a_blank_one_is_none():
    corpus, _ = read(intent(example("Open 9 to 5.")), intent(example("", pattern="hi"), id="b"))

    assert [(found.exact, len(found.replies)) for found in corpus.intents] == [(True, 1), (False, 0)]


def test_a_slot_that_is_used_but_not_declared_is_declared_and_reported_once():
    corpus, receipt = read(intent(example("To Goa", pattern="Goa", city="Goa"), slots=[]))

    assert corpus.intents[0].slots == (Slot("city"),)
    assert [problem.why[:36] for problem in receipt.altered] == ["Slot 'city' is used but not declared"]


@pytest.mark.parametrize(
    ("bad", "where", "why"),
    [
        ("oops", "intents #2", "Write an object"),
        ({"description": ""}, "intents #2, id", "missing"),
        (intent(id="good"), "intents #2, id", "earlier intent is also 'good'"),
        (intent(id="x" * 201), "intents #2, id", "limit of 200"),
        ({"id": "a", "description": ""}, "intent 'a', dialogue_act", "missing"),
        (intent(slots=[{"type": "date"}]), "intent 'a', slots #1, name", "missing"),
        (intent(slots=[{"name": "x"}] * 2), "intent 'a', slots #2", "declared twice"),
        (intent(retrieval={"top_k": "many"}), "intent 'a', retrieval, top_k", "Write a whole number"),
        (intent({"pattern": "hi"}), "intent 'a', examples #1, reference_text", "one entry or more"),
        (intent(example()), "intent 'a', examples #1, reference_text", "one entry or more"),
        (intent(example("x" * 10_001)), "intent 'a', examples #1, reference_text", "limit of 10,000"),
        (intent(example("Hi", pattern=["ok", None])), "intent 'a', examples #1, pattern #2", "This is null"),
        (intent(example("Hi", city={"a": 1})), "intent 'a', examples #1, slots, city", "nested"),
    ],
)
def test_a_bad_record_is_named_and_never_loses_the_rest(bad, where, why):
    corpus, receipt = read(intent(example("Hello"), id="good"), bad, intent(example("Bye"), id="last"))

    assert (corpus.intents[0].replies, corpus.intents[-1].replies) == ((Reply("Hello"),), (Reply("Bye"),))
    (problem,) = receipt.skipped
    assert problem.where == where
    assert why in problem.why


KEYS = """id description slots examples pattern reference_text context previous_intent name start end value
x_studio retrieval top_k test_only text position wording samples conditions count outcome repeats values
slot_types out_of_scope behaviour phrases temperature undeclared"""
anything = st.recursive(
    st.sampled_from([None, True, 0, -1, 2, 1.5, 1e308, "", " ", "a", "a b", "{a}", "{ }"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
    max_leaves=8,
)
fields = st.dictionaries(st.sampled_from(KEYS.split()), anything, max_size=4)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(fields, fields, fields, fields)
def test_whatever_a_field_holds_the_result_is_a_valid_corpus_or_a_refusal(top, own, in_example, note):
    damaged = intent(example("a b", pattern="a b", a="a")) | own
    damaged["examples"] = [example("a b", pattern="a b", a="a") | {"x_studio": note} | in_example]
    document = {"version": "1.0", "domain": "d", "intents": [damaged], "x_studio": top}
    try:
        corpus, _ = formats.read(json.dumps(document).encode(), filename="a")
    except FormatError:
        return

    assert {f.check for f in checks.run(corpus) if f.severity == "error"} <= {"invalid-pattern"}
