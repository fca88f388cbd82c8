from dataclasses import replace

import pytest

from engine.corpus import Utterance
from engine.errors import TrainingError
from engine.evaluation import evaluate
from tests import cafe
from tests.engine.authoring import SHOP, corpus, intent
from tests.engine.tiny_encoder import write_encoder


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    meanings = [["order", "cup", "bring"], ["refund", "money"], ["open", "hours", "close"]]
    encoder = write_encoder(tmp_path_factory.mktemp("tiny") / "encoder", meanings)
    return evaluate(cafe.CORPUS, fold_count=3, options=cafe.QUICK, compare=True, encoder=str(encoder))


def test_the_scores_and_the_mistakes_tell_one_story(found):
    wrong = [one for one in found["mistakes"] if one["intent"]]

    assert (found["tested"], found["folds"]) == (40, 3)
    assert 80 <= found["intent"] == 100 * (40 - len(wrong)) / 40
    assert (
        sum(one["count"] for one in found["confusions"])
        == len(wrong)
        == found["confidences"]["wrong"]["total"]
    )
    assert found["confidences"]["out_of_scope"]["total"] == 2
    assert found["slot_f1"] == found["per_slot"]["drink"]["f1"] >= 70


def test_thin_intents_get_no_number(found):
    assert [name for name, own in found["per_intent"].items() if own["f1"] is None] == ["wifi", "draft"]
    assert found["notes"] == ["These need more different wordings before they can be tested: draft."]


def test_the_planted_label_is_the_first_suspect(found):
    first = found["mistakes"][0]

    assert (first["text"], first["taken_for"], first["suspect"]) == (cafe.MISLABELLED, "refund", True)


def test_replies_are_scored_and_sampled_with_their_values(found):
    replies = found["replies"]

    assert replies["generated"] > 50
    assert replies["passed"] > 50
    ordered = next(one for one in replies["samples"] if one["intent"] == "order")
    assert ordered["slots"]["drink"] in ordered["text"]


def test_every_rival_learns(found):
    models = ["parser", "parser_pretrained", "naive_bayes", "bag_of_words", "starspace", "starspace_ngrams"]

    assert [name for name, own in found["models"].items() if own["intent"] >= 75] == [
        *models,
        "pretrained_svm",
    ]
    assert found["models"]["parser"]["intent"] == found["intent"]
    gain = found["models"]["parser_pretrained"]["intent"] - found["intent"]
    assert found["pretrained"]["gain"] == pytest.approx(gain)
    speakers = [name for name, own in found["reply_models"].items() if own["bleu"] > 30]
    assert speakers == ["sc_lstm", "trigram", "ranked"]


def test_too_little_data_is_said_instead_of_a_number():
    found = evaluate(corpus(*(replace(one, replies=()) for one in SHOP.intents)), compare=True)

    assert (found["intent"], found["slot_f1"], found["models"], found["pretrained"]) == (None, None, {}, None)
    assert "too little to score: 6 utterances" in found["notes"][0]


def test_a_test_file_is_scored_as_it_is_and_its_flaws_are_named():
    test = corpus(intent("greet", ["Hello!"]), intent("complain", ["this is awful"]))
    silent = corpus(*(replace(one, replies=()) for one in SHOP.intents))

    found = evaluate(silent, test=test, options=cafe.QUICK)

    assert (found["intent"], found["folds"], found["per_intent"]["complain"]["recall"]) == (50.0, None, 0.0)
    unknown, seen, few = found["notes"]
    assert ("count as wrong: complain" in unknown, "flatters" in seen, "only 2" in few) == (True,) * 3


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"corpus": corpus(intent("draft"))}, "empty-corpus"),
        ({"corpus": SHOP, "fold_count": 1}, "option-out-of-range"),
        ({"corpus": SHOP, "test": corpus(out_of_scope=(Utterance("rain"),))}, "empty-test"),
    ],
)
def test_what_cannot_be_evaluated_is_refused(arguments, code):
    with pytest.raises(TrainingError) as refusal:
        evaluate(**arguments)

    assert refusal.value.code == code
