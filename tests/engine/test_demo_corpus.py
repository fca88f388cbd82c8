from collections import Counter

import pytest

from engine import demo
from engine.text import placeholders, tokens

CORPUS = demo.corpus()
INTENTS = {intent.name: intent for intent in CORPUS.intents}
# Each intent's slots, and whether each is required.
SLOTS = {
    "book_flight": {"origin": True, "destination": True, "date": False},
    "cancel_flight": {"booking_id": True},
    "refund_status": {"order_id": True},
    "track_order": {"order_id": True},
    "reset_password": {"email": True},
    "update_address": {"address": True},
    "business_hours": {},
    "file_complaint": {"topic": True},
    "cancel_subscription": {},
    "payment_failed": {},
    "contact_support": {},
    "check_balance": {},
    "greeting": {"name": False},
    "farewell": {},
    "thanks": {},
    "smalltalk": {},
    "help": {},
    "create_file": {"filename": True},
    "read_file": {"filename": True},
    "delete_file": {"filename": True},
    "list_files": {},
}
RESULTS = {"read_file": {"content"}, "list_files": {"files"}}

each_intent = pytest.mark.parametrize("intent", CORPUS.intents, ids=list(INTENTS))


def test_the_demo_has_its_documented_intents_and_slots():
    assert CORPUS.name == "customer-support"
    assert {name: {s.name: s.required for s in intent.slots} for name, intent in INTENTS.items()} == SLOTS


@each_intent
def test_an_intent_has_thirty_or_more_different_utterances(intent):
    assert len({tokens.gist(utterance.text) for utterance in intent.utterances}) >= 30


def test_no_text_is_in_two_intents_or_also_out_of_scope():
    groups = [CORPUS.out_of_scope, *(intent.utterances for intent in CORPUS.intents)]
    counts = Counter(gist for group in groups for gist in {tokens.gist(u.text) for u in group})
    assert [gist for gist, count in counts.items() if count > 1] == []


@each_intent
def test_utterances_mark_each_of_the_intents_slots_on_whole_tokens(intent):
    assert {span.slot for u in intent.utterances for span in u.spans} == set(SLOTS[intent.name])
    for utterance in intent.utterances:
        starts, ends = zip(*tokens.offsets(utterance.text), strict=True)
        assert all(span.start in starts and span.end in ends for span in utterance.spans), utterance.text


@each_intent
def test_replies_use_only_known_placeholders_and_have_a_sample_for_each(intent):
    for reply in intent.replies:
        results = {"reason"} if reply.outcome == "failure" else RESULTS.get(intent.name, set())
        said = set(placeholders.names(reply.text))
        assert said - set(SLOTS[intent.name]) == results
        assert set(dict(reply.samples)) == said


def test_only_the_file_intents_act_and_each_can_report_a_failure():
    acting = [intent for intent in CORPUS.intents if intent.action]
    assert [intent.action for intent in acting] == ["create_file", "read_file", "delete_file", "list_files"]
    assert [intent.name for intent in acting if intent.confirm] == ["delete_file"]
    assert all({reply.outcome for reply in intent.replies} == {"success", "failure"} for intent in acting)


def test_every_button_sends_a_message_that_the_bot_was_taught():
    taught = {tokens.gist(u.text) for intent in CORPUS.intents for u in intent.utterances}
    buttons = {tokens.gist(button) for reply in INTENTS["help"].replies for button in reply.buttons}
    assert len(buttons & taught) == len(buttons) == 4


def test_each_of_the_first_twelve_intents_has_a_document_of_its_own():
    collections = [intent.retrieval.collection for intent in CORPUS.intents[:12] if intent.retrieval.enabled]
    assert len(set(collections)) == 12
    assert sorted(collections) == sorted(document.collection for document in demo.documents())
