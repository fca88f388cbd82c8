import pytest

from intents.errors import Conflict, Refused
from intents.models import SavedTurn
from intents.services import changes, chat, lessons, saved_conversations

pytestmark = pytest.mark.usefixtures("first")


def expectations():
    return list(SavedTurn.objects.values_list("text", "kind", "intent", "slots"))


def test_a_kept_chat_expects_each_turn_to_go_as_it_went(cast, talk):
    turn = talk("hello", "track my order", "never mind")

    saved, change = saved_conversations.keep(turn.conversation, by=cast.editor)

    assert saved.title == "hello"
    assert [(text, kind) for text, kind, *_ in expectations()] == [
        ("hello", "reply"),
        ("track my order", "ask"),
        ("never mind", "cancelled"),
    ]
    assert saved_conversations.keep(turn.conversation, by=cast.editor) == (saved, None)
    changes.undo(change, by=cast.editor)
    assert expectations() == []


def test_a_turn_with_a_thumb_down_is_not_expected_again(cast, talk):
    chat.rate(turn := talk("hello", "good morning"), -1)

    saved_conversations.keep(turn.conversation, by=cast.editor)

    assert expectations() == [("hello", "reply", "greet", []), ("good morning", "", "", [])]


def test_a_wrong_turn_is_kept_with_what_led_up_to_it_and_corrected_in_place(cast, talk):
    turn = talk("hello", "vrkx plomt")

    for name in ("greet", "person"):
        lessons.learn(turn, intent=cast.domain.intents.get(name=name), test_only=True, by=cast.editor)

    assert expectations() == [("hello", "", "", []), ("vrkx plomt", "", "person", [])]
    assert not cast.domain.utterances.filter(text="vrkx plomt").exists()


def test_a_passage_is_kept_with_its_document_and_its_words(cast, policy, talk):
    turn, passage = talk("may cats travel in the cabin"), "Cats and small dogs may travel in the cabin."

    saved_conversations.keep_turn(turn, source=policy, passage=passage, by=cast.editor)

    assert SavedTurn.objects.values_list("kind", "source", "words").get() == (
        "document",
        policy.pk,
        [passage],
    )
    with pytest.raises(Conflict, match="is already a test"):
        saved_conversations.keep_turn(turn, source=policy, passage=passage, by=cast.editor)


def test_a_typed_message_expects_what_the_bot_does_after_the_earlier_ones(cast):
    conversation = saved_conversations.start(cast.domain, text="track my order", by=cast.editor)

    saved_conversations.add_turn(conversation, text="B204", by=cast.editor)

    assert [one[2:] for one in expectations()] == [
        ("track_order", []),
        ("track_order", [["order_id", "B204"]]),
    ]


def test_another_intent_drops_the_slots_and_accepting_the_answer_brings_them_back(cast, first):
    turn = saved_conversations.start(cast.domain, text="track order A17", by=cast.editor).turns.get()
    expected = expectations()

    saved_conversations.update_turn(turn, intent="greet", words=["Good day"], by=cast.editor)
    assert (turn.intent, turn.slots) == ("greet", [])
    saved_conversations.accept(turn, first, by=cast.editor)

    assert (expectations(), turn.words) == (expected, [])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": " "}, "A message"),
        ({"intent": "nothing"}, "nothing"),
        ({"source": 404}, "no such document"),
        ({"words": list(map(str, range(21)))}, "at most 20 phrases"),
    ],
)
def test_an_impossible_expectation_is_refused(cast, fields, cause):
    turn = saved_conversations.start(cast.domain, text="hello", by=cast.editor).turns.get()

    with pytest.raises(Refused, match=cause):
        saved_conversations.update_turn(turn, by=cast.editor, **fields)

    assert expectations() == [("hello", "reply", "greet", [])]


def test_a_test_has_a_limit_of_messages(cast, monkeypatch):
    monkeypatch.setattr(saved_conversations, "MOST_TURNS", 1)
    conversation = saved_conversations.start(cast.domain, text="hello", by=cast.editor)

    with pytest.raises(Refused, match="at most 1 messages"):
        saved_conversations.add_turn(conversation, text="hey", by=cast.editor)
