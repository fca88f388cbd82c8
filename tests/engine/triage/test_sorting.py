import numpy as np
import pytest
from scipy import sparse

from engine import Bot
from engine.results import Guess
from engine.triage import grouping, sorting, teaching
from engine.triage.sorting import Message


@pytest.fixture(scope="module")
def bot(demo_bundle):
    return Bot.load(demo_bundle)


def sort(texts, bot=None):
    return sorting.sort([Message(id, text) for id, text in enumerate(texts)], bot)


def ids(piles):
    return [sorted(id for wording in pile.wordings for id in wording.ids) for pile in piles]


def test_like_messages_are_grouped_and_the_largest_group_is_first():
    texts = ["opening hours", "do you sell gift cards", "student discount", "sell gift cards?", "gift cards"]

    assert ids(sort([*texts, "any student discount"]).groups) == [[1, 3, 4], [2, 5], [0]]


def test_case_punctuation_and_numbers_make_no_new_wording():
    (group,) = sort(["Order 12 is late!", "order 9931 is late"]).groups

    assert [wording.ids for wording in group.wordings] == [[0, 1]]


def test_a_script_without_spaces_is_grouped_too():
    assert ids(sort(["我的包裹在哪里", "可以退款吗", "我的包裹到哪里了"]).groups) == [[0, 2], [1]]


def test_messages_without_words_stay_apart():
    assert ids(sort(["👍", "?!", "👍"]).groups) == [[0, 2], [1]]


def test_no_messages_make_no_piles():
    assert sort([]) == ([], [])


def test_no_chain_of_like_messages_joins_two_topics():
    angles = np.radians([0, 50, 100, 150])
    vectors = sparse.csr_array(np.stack([np.cos(angles), np.sin(angles)], axis=1))

    assert grouping.Neighbours(vectors, [9, 1, 1, 1]).groups() == [[0, 1], [2, 3]]


def test_a_pile_has_a_suggested_intent_and_its_spans(bot):
    (pile,) = sort(["  book me a flight from Delhi to Mumbai"], bot).groups

    assert pile.intent == "book_flight"
    assert pile.wordings[0].spans == [(22, 27, "origin"), (31, 37, "destination")]


def test_an_intent_that_got_a_thumb_down_is_not_suggested_nor_is_a_wild_guess(bot):
    (pile,) = sorting.sort([Message(1, "book me a flight to Mumbai", wrong="book_flight")], bot).groups

    assert (pile.intent, pile.wordings[0].spans) == (None, [])


def test_past_the_limit_new_wordings_are_left_out_but_repeats_still_count(monkeypatch):
    monkeypatch.setattr(sorting, "MOST_WORDINGS", 2)

    assert ids(sort(["refund", "baggage", "hours", "baggage"]).groups) == [[1, 3], [0]]


def test_doubt_is_how_near_the_second_guess_comes():
    assert teaching.doubt([Guess("a", 0.4), Guess("b", 0.4)]) == 1
    assert teaching.doubt([Guess("a", 0.8), Guess("b", 0.2)]) == pytest.approx(0.25, abs=0.001)


def test_what_teaches_most_is_doubtful_and_unlike_what_came_before():
    vectors = sparse.csr_array([[1.0, 0, 0], [1.0, 0, 0], [0, 1.0, 0], [0, 0, 1.0]])

    assert teaching.order(vectors, [0.9, 1.0, 0.2, 0.5], np.ones(4), count=9) == [1, 3, 2, 0]


def test_noise_that_nobody_else_says_teaches_least():
    lessons = sort(
        ["zxqv", "do you sell gift cards", "sell gift cards?", "student discount", "student discounts"]
    ).lessons

    assert ids(lessons)[-1] == [0]
