from math import log

import numpy as np
import pytest

from engine.corpus import Document, Reply
from engine.evaluation import likelihood, rankings, reply_rivals, rivals
from engine.evaluation.cases import Question
from engine.options import TrainingOptions
from tests import cafe
from tests.engine.authoring import corpus, intent
from tests.engine.tiny_encoder import write_encoder

GUIDE = [Document("guide", "Guide", cafe.GUIDE)]
ASKED = [Question(text, "guide", (word,)) for text, word in cafe.QUESTIONS.items()]


@pytest.mark.parametrize(
    "rival", [rivals.naive_bayes, rivals.bag_of_words, rivals.starspace, rivals.pretrained_svm]
)
def test_a_rival_learns_from_one_utterance_an_intent(rival, tmp_path):
    options = TrainingOptions(pretrained=str(write_encoder(tmp_path / "encoder")))

    score = rival(["my baggage", "a refund"], np.array([0, 1]), options)

    assert score(["refund", "baggage"]).argmax(axis=1).tolist() == [1, 0]


def test_each_ranking_is_scored_on_the_questions_that_a_paragraph_answers():
    unfindable, unanswered = Question("xylophone", words=("nuts",)), Question("wifi", words=("password",))

    found = rankings.compare(GUIDE, [*ASKED, unfindable, unanswered], language="en")

    measures = {"first": 83.33, "top_three": 83.33, "reciprocal_rank": 83.33}
    rankers = dict.fromkeys(("ours", "tf_idf", "query_likelihood"), measures)
    assert found == {"questions": 6, "left_out": 1, "rankers": rankers}


def test_four_questions_are_too_few_to_rank_by():
    assert rankings.compare(GUIDE, ASKED[:4], language="en")["rankers"] == {}


def test_query_likelihood_is_jelinek_and_mercers():
    first, second = likelihood.query_likelihood([["cat", "cat", "dog"], ["dog"]])(["cat", "dog"])

    def smoothed(cat, dog):
        return log(cat / 2 + 0.25) + log(dog / 2 + 0.25)

    assert first - second == pytest.approx(smoothed(2 / 3, 1 / 3) - smoothed(0, 1))


def test_bleu_is_full_for_any_reference_and_falls_for_a_short_or_foreign_text():
    references = ["we open at nine", "the doors open at nine"]

    scored = [reply_rivals.bleu([(text, references)]) for text in ("We open at nine.", "we open", "goodbye")]

    assert scored == [100.0, 36.79, 0.0]


@pytest.mark.parametrize("model", [reply_rivals.trigram, reply_rivals.ranked])
def test_a_simple_speaker_says_the_slots_that_are_asked_for(model):
    order = intent("order", replies=["Coming right up.", "Your {drink} is coming.", "Table {table} is next."])

    said = model([order], cafe.QUICK)(order, Reply("Here is a {drink}."))

    assert ("{drink}" in said, "{table}" in said) == (True, False)


def test_reply_models_are_tested_on_wordings_that_they_have_not_seen():
    splits = reply_rivals.splits(cafe.CORPUS, 4, 0)

    held = [{reply.text for _, alike in split.held_out for reply in alike} for split in splits]
    learnt = [{reply.text for one in split.intents for reply in one.replies} for split in splits]
    assert [(len(own), own & seen) for own, seen in zip(held, learnt, strict=True)] == [(6, set())] * 4
    assert reply_rivals.splits(corpus(cafe.CORPUS.intents[0]), 4, 0) == []
