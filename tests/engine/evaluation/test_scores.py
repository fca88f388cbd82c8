import pytest

from engine.evaluation import comparison, scores
from engine.evaluation.cases import Case, Outcome, Trial
from engine.text import markup


def taken(intent, guess, confidence=0.9, text="words", slots=()):
    return Outcome(Case(intent, markup.read(text)), guess, confidence, slots=slots)


MIXED = [taken("a", "a")] * 6 + [taken("a", "b")] * 2 + [taken("b", "b")] * 3 + [taken("b", "a")]


def test_precision_recall_and_f1_and_none_for_too_few():
    assert scores.per_intent(MIXED, "ab", fewest=5) == {
        "a": {"precision": 85.71, "recall": 75.0, "f1": 80.0, "tested": 8},
        "b": {"precision": None, "recall": None, "f1": None, "tested": 4},
    }


def test_confusions_come_commonest_first():
    assert scores.confusions(MIXED[::-1]) == [
        {"intent": "a", "taken_for": "b", "count": 2},
        {"intent": "b", "taken_for": "a", "count": 1},
    ]


def test_accuracy_pools_the_folds_and_leaves_out_what_is_out_of_scope():
    trials = [Trial([taken("a", "a")] * 3, 0), Trial([taken("a", "b"), taken(None, "a")], 0)]

    assert scores.accuracy(trials) == {"intent": 75.0, "spread": 70.71}


def test_a_value_counts_only_with_its_slot_and_all_of_its_words():
    text = "from [New Delhi](origin) to [Goa](destination)"
    found = [(("origin", "New Delhi"), ("destination", "Goa")), (("origin", "Delhi"), ("origin", "Goa"))]

    scored = scores.slots([taken("a", "a", text=text, slots=slots) for slots in found], fewest=1)

    assert scored["slot_f1"] == 50.0
    assert scored["per_slot"] == {
        "origin": {"precision": 33.33, "recall": 50.0, "f1": 40.0, "tested": 2},
        "destination": {"precision": 100.0, "recall": 50.0, "f1": 66.67, "tested": 2},
    }


def test_a_threshold_accepts_what_reaches_it():
    found = scores.confidences(
        [taken("a", "a", 0.5), taken("a", "a", 1.0), taken("a", "b", 0.3), taken(None, "a", 0.0)]
    )

    assert [found["right"]["accepted"][at] for at in (0, 50, 51, 100)] == [2, 2, 1, 1]
    assert [found["wrong"]["accepted"][at] for at in (30, 31)] == [1, 0]
    assert found["out_of_scope"] == {"total": 1, "accepted": [0] * 101}


@pytest.mark.parametrize(
    ("fixed", "broke", "same", "verdict"),
    [(20, 2, 178, "yes"), (3, 1, 46, "unsure"), (9, 0, 991, "no"), (1, 5, 94, "no"), (0, 0, 50, "no")],
)
def test_pretrained_is_worth_it_for_a_gain_that_is_neither_small_nor_chance(fixed, broke, same, verdict):
    right, wrong = [taken("a", "a")], [taken("a", "b")]
    trials = {
        comparison.PARSER: [Trial(wrong * fixed + right * broke + right * same, 0)],
        comparison.PRETRAINED_PARSER: [Trial(right * fixed + wrong * broke + right * same, 0)],
    }

    found = comparison.pretrained_verdict(trials)

    assert (found["worth_it"], found["fixed"], found["broke"]) == (verdict, fixed, broke)
