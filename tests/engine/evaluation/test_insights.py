import random

import pytest
from scipy.stats import chi2_contingency

from engine.corpus import Utterance
from engine.evaluation import cases, suspects, words
from engine.evaluation.cases import Case, Outcome
from engine.evaluation.ngrams import Ngrams
from tests import cafe

CASES = cases.of(cafe.CORPUS)


def test_only_a_sure_mistake_is_suspect_and_the_surest_leads():
    def taken(text, guess, confidence, own):
        return Outcome(Case("a", Utterance(text)), guess, confidence, own)

    found = suspects.mistakes(
        [taken("close", "b", 0.5, 0.4), taken("right", "a", 0.99, 0.99), taken("sure", "b", 0.95, 0.01)]
    )

    assert [(one["text"], one["suspect"]) for one in found] == [("sure", True), ("close", False)]


def test_an_out_of_scope_example_that_resembles_an_intent_is_not_suspect():
    (found,) = suspects.mistakes([Outcome(Case(None, Utterance("never delete my diary")), "delete", 1.0)])

    assert not found["suspect"]


def test_gibberish_is_the_oddest_utterance_even_when_it_is_there_twice():
    twice = [*CASES, Case("order", Utterance(cafe.ODD))]

    assert suspects.odd(twice) == suspects.odd(CASES)
    assert suspects.odd(twice)[0]["text"] == cafe.ODD


def test_nothing_is_odd_among_a_few():
    assert suspects.odd([case for case in CASES if case.intent == "order"][-5:]) == []


def test_telling_words_expose_an_intent_that_leans_on_please():
    found = words.of(CASES)

    assert [one["word"] for one in found["hours"]["leans_on"]] == ["please"]
    assert {one["word"] for one in found["refund"]["telling"][:2]} == {"money", "refund"}
    assert found["refund"]["leans_on"] == []
    assert "cup of" in [one["words"] for one in found["order"]["collocations"]]
    assert "wifi" not in found


def test_a_pair_that_every_intent_says_is_no_collocation_of_any():
    found = words.of([Case(case.intent, Utterance(f"can I {case.text}")) for case in CASES])

    assert "can i" not in [one["words"] for own in found.values() for one in own["collocations"]]


def test_the_measures_of_association_are_the_textbook_ones():
    found = words.association(both=8, first=10, second=20, total=100)

    assert (found["pmi"], found["t"]) == (2.0, 2.12)
    assert found["chi_square"] == pytest.approx(chi2_contingency([[8, 2], [12, 78]], correction=False)[0])


def test_an_ngram_model_knows_its_topic_and_can_forget():
    model = Ngrams(3)
    model.count("a", ["we", "open", "late"])
    model.count("b", ["no", "refunds"])
    before = model.perplexity("a", ["we", "close"])

    model.count("a", ["we", "close"])
    assert model.perplexity("a", ["we", "close"]) < before < model.perplexity("b", ["they", "close"])
    model.count("a", ["we", "close"], -1)

    assert model.perplexity("a", ["we", "close"]) == before
    assert {word for seed in range(30) for word in model.sample("b", 5, random.Random(seed))} == {
        "no",
        "refunds",
    }
