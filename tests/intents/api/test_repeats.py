import pytest

from intents.services import webhooks


@pytest.fixture
def send(cast, helpdesk_version, receiver):
    webhooks.add(cast.domain, name="find_order", url=receiver.url, by=cast.editor)
    return lambda api, key, **body: api.post(
        "/api/v1/domains/travel/chat", body, content_type="application/json", headers={"Idempotency-Key": key}
    )


def test_a_repeated_request_gets_the_stored_answer_and_runs_nothing(api, send, receiver):
    asked = send(api, "1", text="track my order").json()
    assert send(api, "1", text="track my order").json() == asked

    first, again = (send(api, "2", text="A17", conversation=asked["conversation"]).json() for _ in range(2))

    assert (first["reply"], again, len(receiver.calls)) == ("A17 is packed.", first, 1)


def test_a_key_belongs_to_one_message_of_one_user(api, api_of, cast, send):
    mine = send(api, "1", text="hello").json()

    assert send(api, "1", text="hey").json()["error"]["code"] == "key-reused"
    assert send(api_of(cast.viewer), "1", text="hello").json()["conversation"] != mine["conversation"]
