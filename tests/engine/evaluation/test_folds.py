from collections import Counter
from dataclasses import replace

import pytest

from engine.corpus import Utterance
from engine.evaluation import cases, folds, groups
from engine.text import markup
from tests import cafe
from tests.engine.authoring import corpus, intent


def grouped(*texts, intents="aaaa"):
    found = [cases.Case(name, markup.read(text)) for name, text in zip(intents, texts, strict=False)]
    return len(set(groups.of(found, "en"))) == 1


@pytest.mark.parametrize(
    "texts",
    [
        ("Where is my order?", "where is my order"),
        ("fly to [Goa](city)", "fly to [New Delhi](city)"),
        ("cancel my order", "please cancel my order"),
        ("today I need money", "I need money today"),
        ("my card has not arrived", "my card has not arrived yet"),
        ("my parcel vanished", "my parcel vanished", "my pracel vanished"),
        ("我的订单在哪里", "我的订单在哪里？"),
    ],
)
def test_near_duplicates_are_one_group(texts):
    assert grouped(*texts)


def test_different_wordings_are_not_and_neither_is_a_word_that_tells_intents_apart():
    assert not grouped("where is my order", "has my parcel shipped")
    assert not grouped("my card has arrived", "my card has not arrived", intents="ab")


def test_the_expansions_of_a_pattern_are_never_split():
    expanded = tuple(Utterance(text, pattern="(a|b|c)") for text in ("reimburse me", "cash back", "repay it"))
    order, refund, *rest = cafe.CORPUS.intents
    grown = replace(
        cafe.CORPUS, intents=(order, replace(refund, utterances=refund.utterances + expanded), *rest)
    )

    held = [sum(bool(c.utterance.pattern) for c in split.held_out) for split in folds.splits(grown, 5, 0)]

    assert sorted(held) == [0, 0, 0, 0, 3]


def test_every_utterance_is_held_out_once_and_never_trained_on_meanwhile():
    splits = folds.splits(cafe.CORPUS, 5, 0)

    everything = Counter(cases.of(cafe.CORPUS))
    assert Counter(case for split in splits for case in split.held_out) == everything
    assert all(Counter(cases.of(s.corpus)) + Counter(s.held_out) == everything for s in splits)


def test_each_intent_is_spread_evenly_and_a_seed_repeats_its_deal():
    labels = ["common"] * 50 + ["rare"] * 5

    dealt = folds.deal(labels, range(55), 5, seed=3)

    assert (Counter(dealt[:50]), sorted(dealt[50:])) == (dict.fromkeys(range(5), 10), [0, 1, 2, 3, 4])
    assert folds.deal(labels, range(55), 5, seed=3) == dealt != folds.deal(labels, range(55), 5, seed=4)


def test_editing_one_intent_leaves_the_folds_of_the_others_as_they_were():
    order, *rest = cafe.CORPUS.intents
    edited = replace(cafe.CORPUS, intents=(replace(order, utterances=order.utterances[2:]), *rest))

    before, after = (
        [[case for case in split.held_out if case.intent != "order"] for split in folds.splits(one, 5, 0)]
        for one in (cafe.CORPUS, edited)
    )

    assert after == before


def test_a_repeated_utterance_is_tested_once():
    splits = folds.splits(corpus(intent("bye", ["goodbye", "goodbye", "see you"])), 5, 0)

    assert sorted(case.text for split in splits for case in split.held_out) == ["goodbye", "see you"]


def test_an_intent_with_one_wording_is_always_trained_on_and_test_only_utterances_never():
    hello = intent("hello", ["hello", "Hello!"])
    bye = intent("bye", ["goodbye", "see you"])
    bye = replace(bye, utterances=(*bye.utterances, Utterance("farewell", test_only=True)))

    splits = folds.splits(corpus(hello, bye), 5, 0)

    assert sorted(case.text for split in splits for case in split.held_out) == ["goodbye", "see you"]
    assert [len(cases.of(split.corpus)) for split in splits] == [3, 3]


def test_a_follow_up_intent_competes_only_where_a_conversation_would_allow_it():
    yes = intent("yes", ["yes"], only_after=("offer",))
    offer = intent("offer", ["any deals"])
    both = corpus(offer, yes)

    assert cases.barred(cases.Split(both, cases.of(both))) == [{"yes"}, set()]
