import pytest
from django.utils import timezone

from intents.models import Conversation, Turn
from intents.services import senders, webhooks

pytestmark = pytest.mark.usefixtures("helpdesk_version")

WEBHOOK = "/domains/travel/rasa/webhooks/rest/webhook"
PARSE = "/domains/travel/rasa/model/parse"


@pytest.fixture
def say(cast, receiver):
    webhooks.add(cast.domain, name="find_order", url=receiver.url, by=cast.editor)
    return lambda api, sender, message: api.send(WEBHOOK, sender=sender, message=message).json()[0]["text"]


def test_a_message_gets_a_list_of_replies_to_its_sender(api):
    response = api.send(WEBHOOK, sender="ann", message="hello", metadata={"language": "en"})

    assert response.json() == [{"recipient_id": "ann", "text": "Hello!"}]


def test_a_stream_has_one_reply_a_line(api):
    response = api.send(f"{WEBHOOK}?stream=true", sender="ann", message="hello")

    assert response.text == '{"recipient_id":"ann","text":"Hello!"}\n'


def test_a_buttons_payload_is_what_to_send_back(api, say):
    say(api, 7, "track order A17")

    (reply,) = api.send(WEBHOOK, sender=7, message="track my order").json()

    assert reply == {
        "recipient_id": "7",
        "text": "Which order?",
        "buttons": [{"title": "A17", "payload": "A17"}],
    }


def test_a_sender_has_one_conversation_for_each_token(cast, api, api_of, say):
    assert say(api, "ann", "track my order") == "Which order?"

    others = [say(api, "bob", "A17"), say(api_of(cast.editor), "ann", "A17")]

    assert say(api, "ann", "B204") == "B204 is packed."
    assert (Conversation.objects.count(), "B204" in str(others)) == (3, False)
    assert sorted(Conversation.objects.values_list("length", flat=True)) == [1, 1, 2]


def test_a_senders_name_is_not_stored(api):
    api.send(WEBHOOK, sender="+44 7700 900123", message="hello")

    assert "900123" not in str(Conversation.objects.values().get())


def test_messages_without_a_sender_share_nothing(api):
    first, second = (api.send(WEBHOOK, message="hello").json()[0]["recipient_id"] for _ in range(2))

    assert (first != second, Conversation.objects.count()) == (True, 2)


def test_restart_forgets_the_question(api, say):
    say(api, "ann", "track my order")

    assert api.send(WEBHOOK, sender="ann", message="/restart").json() == []
    assert say(api, "ann", "hello") == "Hello!"


def test_a_parse_has_rasas_fields(api):
    parse = api.send(PARSE, text="track order B204", message_id="b2831e73").json()

    assert parse.keys() == {"text", "intent", "intent_ranking", "entities"}
    assert (parse["text"], parse["intent"]["name"]) == ("track order B204", "track_order")
    assert parse["intent_ranking"][0] == parse["intent"]
    assert parse["entities"] == [
        {"entity": "order_id", "start": 12, "end": 16, "value": "B204", "extractor": "IntentStudio"}
    ]


def test_a_declined_text_is_rasas_fallback(api):
    assert api.send(PARSE, text="?!").json()["intent"]["name"] == "nlu_fallback"


def test_only_a_chat_token_may_come_in_the_address(cast, api, api_of, client):
    def status(token, path=PARSE):
        url = f"/api/v1{path}?token={token}"
        return client.post(
            url, {"text": "hello", "message": "hello"}, content_type="application/json"
        ).status_code

    limited = api_of(cast.viewer, cast.domain).token

    assert [status(limited), status(limited, WEBHOOK)] == [200, 200]
    assert [status(api.token), status("wrong"), status(limited, "/domains/travel/chat")] == [401, 401, 401]


def test_a_failure_has_rasas_fields_too(api, client, fault):
    response = api.send(WEBHOOK, sender="ann", message=" ")

    assert fault(response) == (400, "invalid", "message")
    assert response.json().items() >= {"status": "failure", "reason": "BadRequest", "code": 400}.items()
    assert client.post(f"/api/v1{PARSE}").json()["reason"] == "NotAuthenticated"


@pytest.mark.parametrize(
    ("messages", "reply"),
    [
        (["/greet"], "Hello!"),
        ([' /track_order@0.9{"order_id": ["B204"], "unknown": 1} '], "B204 is packed."),
        (['/track_order{"order_id": broken}'], "Which order?"),
        (["/track_order", '/inform{"order_id": "B204"}'], "B204 is packed."),
        (["/track_order", '/track_order{"order_id": "B204"}'], "B204 is packed."),
        (["/track_order", "/greet", "B204"], "B204 is packed."),
    ],
)
def test_a_payload_states_its_intent_and_slots(api, say, messages, reply):
    assert [say(api, "ann", message) for message in messages][-1] == reply
    assert not Turn.objects.filter(flagged=True).exists()


def test_a_payload_of_no_intent_is_ordinary_text(api, say):
    assert say(api, "ann", "/hello") == "Hello!"


def test_only_rasas_clients_can_name_an_intent(api, say):
    answer = api.send("/domains/travel/chat", text='/greet{"x": "where is my order"}').json()

    assert answer["intent"] != "greet"


def test_a_payload_parses_as_what_it_states(api):
    parse = api.send(PARSE, text='/track_order{"order_id": 17}').json()

    assert parse["intent"] == {"name": "track_order", "confidence": 1.0}
    assert [(one["entity"], one["value"], one["start"], one["end"]) for one in parse["entities"]] == [
        ("order_id", "17", 12, 28)
    ]


def test_a_question_lapses_after_an_hour_of_silence(api, say):
    say(api, "ann", "track my order")
    Conversation.objects.update(last_at=timezone.now() - senders.SESSION)

    assert say(api, "ann", "hello") == "Hello!"
