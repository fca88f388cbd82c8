from dataclasses import replace

import pytest

from engine import checks, limits
from engine.corpus import Corpus, Intent, Reply, Retrieval, Slot, SlotType, Span, Utterance
from engine.text import markup


def said(word, count=5):
    return tuple(Utterance(f"{word} {number}") for number in range(count))


GREET = Intent("greet", utterances=said("hello"), replies=(Reply("Hello!"),))
FLY = Intent(
    "fly",
    slots=(Slot("city"),),
    utterances=(markup.read("fly to [Goa](city)"), *said("fly")),
    replies=(Reply("Off to {city}."),),
)
SOUND = Corpus("travel", (GREET, FLY))


def fly(**changes):
    return replace(SOUND, intents=(GREET, replace(FLY, **changes)))


def fly_with(*utterances, **changes):
    return fly(utterances=FLY.utterances + utterances, **changes)


def found(corpus, **options):
    return [(f.check, f.intent, f.field) for f in checks.run(corpus, **options)]


ERRORS = [
    (fly(name=" "), ("invalid-name", " ", "name")),
    (replace(SOUND, name="x" * 201), ("invalid-name", None, "name")),
    (fly(slots=(*FLY.slots, Slot("{x}", required=True))), ("invalid-name", "fly", "slots")),
    (fly(name="greet"), ("duplicate-name", "greet", "name")),
    (fly(slots=FLY.slots * 2), ("duplicate-name", "fly", "slots")),
    (replace(SOUND, slot_types=(SlotType("id"),) * 2), ("duplicate-name", None, "slot_types")),
    (fly_with(Utterance(" ")), ("empty-utterance", "fly", "utterances")),
    (fly_with(Utterance("Goa", (Span(0, 4, "city"),))), ("invalid-span", "fly", "utterances")),
    (
        fly_with(Utterance("Goa", (Span(0, 2, "city"), Span(1, 3, "city")))),
        ("invalid-span", "fly", "utterances"),
    ),
    (replace(SOUND, slot_types=(SlotType("id", pattern="[A-"),)), ("invalid-pattern", None, "slot_types")),
    (
        replace(SOUND, slot_types=(SlotType("id", pattern="(a{999}){999}"),)),
        ("invalid-pattern", None, "slot_types"),
    ),
    (replace(SOUND, out_of_scope=(Utterance("x" * 2001),)), ("text-too-long", None, "out_of_scope")),
    (fly(replies=(Reply("x" * 10_001),)), ("text-too-long", "fly", "replies")),
]
WARNINGS = [
    (Corpus("empty"), ("no-intents", None, "intents")),
    (fly_with(Utterance("  HELLO, 1!")), ("conflicting-utterance", "fly", "utterances")),
    (replace(SOUND, out_of_scope=said("hello", 1)), ("conflicting-utterance", None, "out_of_scope")),
    (fly(utterances=(Utterance("fly", test_only=True),)), ("no-utterances", "fly", "utterances")),
    (fly(utterances=said("fly", 4)), ("few-utterances", "fly", "utterances")),
    (
        Corpus("skewed", (GREET, FLY, replace(GREET, name="chat", utterances=said("chat", 500)))),
        ("skewed-utterances", "chat", "utterances"),
    ),
    (fly_with(markup.read("on [Monday](date)")), ("undeclared-slot", "fly", "slots")),
    (fly(slots=(*FLY.slots, Slot("date"))), ("unused-slot", "fly", "slots")),
    (fly(replies=()), ("no-reply", "fly", "replies")),
    (fly(replies=(Reply("To {city}, or {city!"),)), ("stray-brace", "fly", "replies")),
    (fly(replies=(Reply("To {cty}, {cty}!"),)), ("unknown-placeholder", "fly", "replies")),
    (fly(replies=(Reply("No.", (("kids", "no"),)),)), ("impossible-condition", "fly", "replies")),
    (fly(replies=(Reply("Sorry.", outcome="failure"),)), ("impossible-condition", "fly", "replies")),
    (fly(only_after=("greet", "gone")), ("unknown-intent", "fly", "only_after")),
    (fly(replies=(Reply("Again?", previous_intent="gone"),)), ("unknown-intent", "fly", "replies")),
]


@pytest.mark.parametrize(
    ("corpus", "expected", "severity"),
    [(*case, "error") for case in ERRORS] + [(*case, "warning") for case in WARNINGS],
)
def test_each_fault_gives_one_finding(corpus, expected, severity):
    assert found(corpus) == [expected]
    assert checks.run(corpus)[0].severity == severity


@pytest.mark.parametrize(
    "corpus",
    [
        SOUND,
        replace(SOUND, slot_types=(SlotType("iban", pattern=r"\p{Lu}{2}" + r"([(]?\d{4} )" * 12),)),
        fly(action="book", replies=(Reply("Your seat is {seat}."), Reply("Sorry.", outcome="failure"))),
        fly(replies=(Reply("Type {{city}}."),)),
        fly(slots=(*FLY.slots, Slot("date", required=True))),
        fly_with(Utterance("hello 1", previous_intent="greet")),
        fly_with(Utterance("hello 1"), only_after=("greet",)),
        replace(fly_with(Utterance("👍")), out_of_scope=(Utterance("???"),)),
    ],
)
def test_what_an_author_may_well_mean_gives_no_finding(corpus):
    assert found(corpus) == []


def test_a_domain_past_a_limit_is_an_error(monkeypatch):
    monkeypatch.setattr(limits, "UTTERANCES", 10)

    assert [f.message for f in checks.run(SOUND)] == ["The domain has 11 utterances, and the limit is 10."]


def test_a_collection_is_missing_only_where_the_sources_are_known():
    corpus = fly(retrieval=Retrieval(enabled=True, collection="policy"))

    assert found(corpus) == found(corpus, collections=["Policy"]) == []
    assert found(corpus, collections=["faq"]) == [("missing-collection", "fly", "retrieval")]
    assert found(corpus, collections=[]) == [("missing-collection", "fly", "retrieval")]


def test_an_action_is_missing_only_where_the_actions_are_known():
    corpus = fly(action="book")

    assert found(corpus) == found(corpus, actions=["book"]) == []
    assert found(corpus, actions=[]) == [("missing-action", "fly", "action")]


def test_errors_come_first_and_a_finding_gives_the_cause_and_the_fix():
    corpus = replace(fly_with(Utterance("Hello 1")), slot_types=(SlotType("id", pattern="("),))

    error, warning = checks.run(corpus)

    assert error.check == "invalid-pattern"
    assert warning.to_json() == {
        "check": "conflicting-utterance",
        "severity": "warning",
        "intent": "fly",
        "field": "utterances",
        "message": "“Hello 1” is in both “greet” and “fly”.",
        "fix": "Keep it in one place, or reword it.",
        "about": "Hello 1",
        "details": {"other_intent": "greet", "other_text": "hello 1"},
    }
