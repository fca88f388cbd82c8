from collections import Counter
from dataclasses import replace

from engine.corpus import Utterance
from engine.evaluation import answers, evaluate, folds, progress
from engine.evaluation.answers import Answer
from engine.evaluation.cases import Case, Split
from tests import cafe


def case(intent, number):
    return Case(intent, Utterance(f"{intent} {number}"))


def since(before, after, group=lambda one: one.text):
    """Each gives the guess for every case."""
    earlier, now = (
        [Answer(answers.key(c), c.intent, g, 0) for c, g in one.items()] for one in (before, after)
    )
    return progress.since(earlier, now, [Split(cafe.CORPUS, list(after), [group(one) for one in after])])


RIGHT = {case(name, number): name for name in "abc" for number in range(20)}
EIGHT_MISSED = RIGHT | {case("a", number): "b" for number in range(8)}
TAUGHT = {case("a", 99): "a"}


def test_a_gain_is_credited_to_the_intent_that_missed_and_the_one_that_grabbed():
    found = since(EIGHT_MISSED, RIGHT | TAUGHT)

    gain = {"fixed": 8, "broke": 0, "after": 100.0, "verdict": "better"}
    assert found["all"] == gain | {"tested": 60, "before": 86.67}
    assert found["edited"] == gain | {"tested": 20, "before": 75.0, "intents": 1}
    assert found["per_intent"]["b"] == gain | {"tested": 20, "before": 83.33, "edited": False}
    assert found["per_intent"]["c"]["fixed"] == 0


def test_a_loss_is_called_worse():
    assert since(RIGHT, EIGHT_MISSED)["all"]["verdict"] == "worse"


def test_an_intent_that_nobody_edited_needs_more_evidence():
    six_missed = RIGHT | {case("a", number): "b" for number in range(6)}

    found = since(six_missed, RIGHT | TAUGHT)["per_intent"]

    assert (found["a"]["verdict"], found["b"]["verdict"]) == ("better", "unclear")


def test_deleting_moving_and_adding_utterances_gains_nothing_by_itself():
    kept = {one: guess for one, guess in EIGHT_MISSED.items() if one.intent == guess}
    moved = {Case("b", case("a", number).utterance): "b" for number in range(4)}

    found = since(EIGHT_MISSED, kept | moved | TAUGHT)["all"]

    assert (found["tested"], found["fixed"], found["before"], found["after"]) == (52, 0, 100.0, 100.0)


def test_merged_intents_count_as_one_both_times():
    before = EIGHT_MISSED | {case("c", 0): "a"}
    merged = {
        Case(one.intent.replace("a", "b"), one.utterance): guess.replace("a", "b")
        for one, guess in before.items()
    }

    found = since(before, merged)["per_intent"]["b"]

    assert (found["tested"], found["fixed"], found["broke"], found["edited"]) == (40, 0, 0, True)


def test_near_duplicates_are_one_piece_of_evidence():
    found = since(EIGHT_MISSED, RIGHT, group=lambda one: one.intent)["all"]

    assert (found["fixed"], found["verdict"]) == (8, "unclear")


def test_too_few_shared_utterances_give_no_comparison():
    assert since(dict(list(RIGHT.items())[:19]), RIGHT) is None


def dealt(corpus, earlier=()):
    splits = folds.splits(corpus, 5, 0, earlier)
    return {one: fold for fold, split in enumerate(splits) for one in split.held_out if one.intent}


def answered(placed, missed=""):
    return [
        Answer(answers.key(c), c.intent, "" if c.text == missed else c.intent, f) for c, f in placed.items()
    ]


def with_refunds(utterances):
    order, refund, *rest = cafe.CORPUS.intents
    return replace(cafe.CORPUS, intents=(order, replace(refund, utterances=tuple(utterances)), *rest))


REFUNDS = cafe.CORPUS.intents[1].utterances


def test_the_utterances_of_an_edited_intent_keep_their_folds():
    before = dealt(cafe.CORPUS)
    edited = with_refunds([*REFUNDS[3:], Utterance("reimburse me"), Utterance("pay it back now")])

    kept, afresh = dealt(edited, answered(before)), dealt(edited)

    shared = before.keys() & kept.keys()
    assert [one for one in shared if kept[one] != before[one]] == []
    assert any(afresh[one] != before[one] for one in shared)


def test_what_is_modelled_on_a_miss_is_hidden_along_with_it():
    miss = Utterance("the croissant was stale and mouldy")
    copies = [Utterance(f"{start} mouldy stale croissant") for start in ("got a", "you sold some", "ugh,")]
    before = dealt(with_refunds([*REFUNDS, miss]))
    taught = with_refunds([*REFUNDS, miss, *copies])

    def places(earlier):
        after = dealt(taught, earlier)
        return {after[Case("refund", one)] for one in (miss, *copies)}

    assert places(answered(before, missed=miss.text)) == {before[Case("refund", miss)]}
    assert len(places(answered(before))) > 1


def test_an_intent_whose_utterances_would_crowd_one_fold_is_dealt_afresh():
    dealt = folds.deal("aaaaa", range(5), 5, seed=0, wished=dict.fromkeys(range(5), 2))

    assert Counter(dealt) == dict.fromkeys(range(5), 1)


def test_evaluating_the_same_corpus_again_changes_nothing():
    silent = replace(cafe.CORPUS, intents=tuple(replace(one, replies=()) for one in cafe.CORPUS.intents))
    first = evaluate(silent, fold_count=2, options=cafe.QUICK, earlier=[])

    second = evaluate(silent, fold_count=2, options=cafe.QUICK, earlier=first["answers"])

    assert (first["progress"], second["answers"]) == (None, first["answers"])
    assert second["progress"]["all"]["before"] == second["progress"]["all"]["after"] == first["intent"]
