import pytest

from intents.models import Conversation, Source, Turn
from intents.services import indexes

pytestmark = pytest.mark.usefixtures("helpdesk_version")


def say(api, text, **fields):
    return api.send("/domains/travel/chat", text=text, **fields)


def thumb_of(answer):
    return f"/domains/travel/conversations/{answer['conversation']}/turns/{answer['turn']}/thumb"


def test_an_answer_has_what_a_client_needs_and_nothing_of_why(api):
    answer = say(api, "hello").json()

    assert answer == {
        "reply": "Hello!",
        "kind": "reply",
        "intent": "greet",
        "intents": ["greet"],
        "slots": {},
        "passages": [],
        "buttons": [],
        "handed_over": False,
        "conversation": str(Conversation.objects.get(channel="api").pk),
        "turn": Turn.objects.get().pk,
    }


def test_a_token_that_only_chats_gets_no_address_that_may_hold_a_key(cast, api, api_of, policy):
    Source.objects.update(url="https://example.com/baggage?key=1", version=2)
    indexes.rebuild(cast.domain)

    def address(api):
        return say(api, "how many kilograms of baggage does economy allow").json()["passages"][0]["url"]

    assert address(api_of(cast.editor, cast.domain)) == ""
    assert address(api) == "https://example.com/baggage?key=1"


def test_a_parse_names_slots_by_their_place_and_stores_nothing(api):
    parse = api.send("/domains/travel/parse", text="track order B204").json()

    assert parse["slots"] == [
        {"name": "order_id", "start": 12, "end": 16, "value": "B204", "resolved": "B204"}
    ]
    assert (parse["intent"], parse["in_scope"]) == ("track_order", True)
    assert parse["ranking"][0] == {"intent": "track_order", "confidence": parse["confidence"]}
    assert not Turn.objects.exists()


@pytest.mark.parametrize("text", ["?!", "👍", "\0", "\ud800"])
def test_a_text_without_words_gets_the_fallback(api, text):
    answer, parse = say(api, text), api.send("/domains/travel/parse", text=text)

    assert (answer.status_code, answer.json()["kind"]) == (200, "fallback")
    assert (parse.status_code, parse.json()["in_scope"]) == (200, False)


def test_only_the_token_that_started_a_conversation_reaches_it(cast, api, api_of, fault):
    mine, other = say(api, "hello").json(), api_of(cast.editor)

    assert fault(say(other, "hi", conversation=mine["conversation"])) == (404, "not-found", "conversation")
    assert other.send(thumb_of(mine), thumb=1).status_code == 404
    assert other.delete(f"/api/v1/domains/travel/conversations/{mine['conversation']}").status_code == 404


def test_a_thumb_down_sends_the_message_to_the_inbox_until_it_is_taken_back(api, fault):
    url = thumb_of(say(api, "hello").json())

    assert api.send(url, thumb=-1).json() == {"thumb": -1}
    assert Turn.objects.values_list("thumb", "flagged").get() == (-1, True)
    api.send(url, thumb=0)
    assert Turn.objects.values_list("thumb", "flagged").get() == (0, False)
    assert fault(api.send(url, thumb=2)) == (400, "invalid", "thumb")


def test_visitors_who_share_a_token_cannot_rate_each_others_turns(api):
    mine, theirs = (say(api, "hello").json() for _ in range(2))

    assert api.send(thumb_of(mine | {"turn": theirs["turn"]}), thumb=-1).status_code == 404


def test_an_erased_conversation_is_gone(api):
    id = say(api, "hello").json()["conversation"]

    assert api.delete(f"/api/v1/domains/travel/conversations/{id}").status_code == 204
    assert (Turn.objects.count(), say(api, "hi", conversation=id).status_code) == (0, 404)


def test_a_turn_takes_one_query_to_let_in_and_two_to_store(api, django_assert_num_queries):
    say(api, "hello")

    with django_assert_num_queries(1 + 2 + 2):  # and the savepoint's two
        say(api, "hello")


def test_any_page_may_chat_but_make_no_other_call(api, client):
    asking = {"Origin": "https://shop.example", "Access-Control-Request-Method": "POST"}

    preflight = client.options("/api/v1/domains/travel/chat", headers=asking)

    assert (preflight.status_code, preflight["Access-Control-Allow-Origin"]) == (204, "*")
    assert "Authorization" in preflight["Access-Control-Allow-Headers"]
    assert say(api, "")["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in client.options("/api/v1/domains/travel/train", headers=asking)
    assert "Access-Control-Allow-Credentials" not in preflight
