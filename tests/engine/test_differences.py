from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.corpus import Behaviour, Corpus, Intent, Reply, Slot, SlotType, Utterance
from engine.differences import Edit, between
from engine.text import markup


def intent(name, *texts, **fields):
    return Intent(name, utterances=tuple(map(markup.read, texts)), **fields)


def corpus(*intents, **fields):
    return Corpus("travel", intents, **fields)


def test_another_order_is_no_difference():
    old = corpus(intent("greet", "hi", "hello"), intent("bye", "bye"))

    assert between(old, corpus(intent("bye", "bye"), intent("greet", "hello", "hi"))) == ({}, [])


def test_a_new_tag_changes_an_utterance_and_new_words_replace_it():
    found = between(corpus(intent("fly", "to Goa", "away")), corpus(intent("fly", "to [Goa](city)", "afar")))

    assert found.intents["fly"] == [
        Edit(Utterance("to Goa"), markup.read("to [Goa](city)")),
        Edit(None, Utterance("afar")),
        Edit(Utterance("away"), None),
    ]


def test_a_moved_utterance_is_listed_once_where_it_came():
    hey = Utterance("hey")

    found = between(corpus(intent("greet", "hi"), out_of_scope=(hey,)), corpus(intent("greet", "hi", "hey")))

    assert found.intents == {"greet": [Edit(hey, hey, moved_from="")]}


def test_a_renamed_intent_is_one_change():
    found = between(corpus(intent("greet", "hi", "hello")), corpus(intent("welcome", "hi", "hello")))

    assert found.intents == {"welcome": [Edit(Intent("greet"), Intent("welcome"))]}


def test_a_deleted_intent_lists_all_that_went_with_it():
    gone = intent("fly", "fly me", slots=(Slot("city"),), replies=(Reply("Yes."),))

    edits = between(corpus(gone), corpus()).intents["fly"]

    assert edits == [
        Edit(old, None) for old in (Intent("fly"), Slot("city"), Reply("Yes."), Utterance("fly me"))
    ]


def test_settings_and_slot_types_belong_to_no_intent():
    old = corpus()

    found = between(old, replace(old, behaviour=Behaviour(temperature=0.1), slot_types=(SlotType("city"),)))

    assert (found.intents, [type(edit.new) for edit in found.general]) == ({}, [Corpus, SlotType])


_CORPORA = st.dictionaries(st.sampled_from("abc"), st.lists(st.sampled_from("uvwxyz"), max_size=5)).map(
    lambda owned: corpus(*(intent(name, *texts) for name, texts in owned.items()))
)


@settings(derandomize=True, deadline=None)
@given(_CORPORA, _CORPORA)
def test_the_edits_account_for_every_utterance(old, new):
    edits = [edit for found in between(old, new).intents.values() for edit in found]

    def texts(whole, side):
        owned = [one.text for owner in whole.intents for one in owner.utterances]
        return sorted(owned + [one.text for one in side if isinstance(one, Utterance)])

    assert texts(old, (edit.new for edit in edits)) == texts(new, (edit.old for edit in edits))
