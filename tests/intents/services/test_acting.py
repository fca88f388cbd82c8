import json

import pytest

from engine.actions import webhook as signing
from engine.bot import Bot
from engine.errors import EngineError
from intents.errors import Conflict, Refused
from intents.models import Conversation, Intent, Step
from intents.selectors import actions
from intents.services import changes, chat, domains, exports, turns, webhooks

pytestmark = pytest.mark.usefixtures("helpdesk_version")


@pytest.fixture
def hook(cast, receiver):
    return webhooks.add(cast.domain, name="find_order", url=receiver.url, by=cast.editor)


def test_a_webhook_gets_the_signed_slots_and_its_answer_fills_the_reply(hook, receiver, talk):
    assert talk("track order A17").answer["reply"] == "A17 is packed."

    ((headers, body),) = receiver.calls
    assert json.loads(body)["slots"] == {"order_id": "A17"}
    expected = signing.signature(hook.secret, headers[signing.TIMESTAMP_HEADER], body)
    assert headers[signing.SIGNATURE_HEADER] == expected


def test_a_private_address_is_not_called_unless_the_operator_allows_it(hook, receiver, talk, settings):
    settings.FETCH_ALLOWED_HOSTS = []

    assert talk("track order A17").answer["reply"] == "Sorry, that failed."
    with pytest.raises(EngineError, match="private"):
        webhooks.test(hook.webhook)
    assert receiver.calls == []


def test_a_secret_and_an_address_are_in_no_export_and_no_history_but_come_back_by_undo(
    cast, hook, receiver, talk
):
    changes.undo(webhooks.delete(hook.webhook, by=cast.editor), by=cast.editor)

    kept = repr(list(Step.objects.values())) + exports.export(cast.domain).decode()
    assert hook.secret not in kept
    assert receiver.url not in kept
    assert talk("track order A17").answer["reply"] == "A17 is packed."


def test_intents_follow_a_renamed_webhook(cast, hook):
    webhooks.update(hook.webhook, by=cast.editor, name="look_up")

    assert Intent.objects.get(name="track_order").action == "look_up"
    assert "look_up" in [offer.name for offer in actions.available(cast.domain)]


@pytest.mark.parametrize(("name", "url"), [("hand_over", "https://example.com/"), ("mine", "example.com")])
def test_a_taken_name_or_a_bad_address_is_refused(cast, name, url):
    with pytest.raises(Refused, match=r"Another action|must be a URL"):
        webhooks.add(cast.domain, name=name, url=url, by=cast.editor)


def test_a_hand_over_mails_the_transcript_and_marks_the_conversation(cast, talk, settings, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    domains.update(cast.domain, by=cast.editor, hand_over_emails=["help@example.com"])

    turn = talk("hello", "talk to a person", "jo@example.org")

    (mail,) = mailoutbox
    assert (mail.to, mail.reply_to) == (["help@example.com"], ["jo@example.org"])
    assert "Customer: hello\nBot: Hello!\nCustomer: talk to a person" in mail.body
    assert (turn.answer["reply"], turn.answer["handed_over"]) == ("Someone will write to you.", True)
    assert Conversation.objects.get().handed_over_at is not None


def test_a_hand_over_can_go_by_webhook(cast, hook, receiver, talk):
    domains.update(cast.domain, by=cast.editor, hand_over_webhook="find_order")

    assert talk("talk to a person", "jo@example.org").answer["handed_over"] is True
    assert json.loads(receiver.calls[0][1])["transcript"][0] == {
        "speaker": "user",
        "text": "talk to a person",
    }


def test_a_hand_over_to_nobody_says_that_it_failed(talk):
    answer = talk("talk to a person", "jo@example.org").answer

    assert (answer["reply"], answer["handed_over"]) == ("Sorry, that failed.", False)


def test_a_message_that_arrives_during_a_turn_is_refused_before_it_runs(
    hook, receiver, talk, helpdesk_version, monkeypatch
):
    talk("track my order")
    respond = Bot.respond

    def interrupted(bot, state, text, **options):
        monkeypatch.setattr(Bot, "respond", respond)
        turn = respond(bot, state, text, **options)
        with pytest.raises(Conflict, match="came first"):
            chat.say(Conversation.objects.get(), text=text, version=helpdesk_version)
        return turn

    monkeypatch.setattr(Bot, "respond", interrupted)

    assert (talk("A17").answer["reply"], len(receiver.calls)) == ("A17 is packed.", 1)


def test_a_request_whose_answer_was_lost_does_not_run_again(
    cast, hook, receiver, helpdesk_version, monkeypatch
):
    def send():
        conversation = chat.start(cast.domain, by=cast.editor)
        chat.say(conversation, text="track order A17", version=helpdesk_version, key="one")

    monkeypatch.setattr(turns.Claim, "finish", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        send()

    with pytest.raises(Conflict, match="may have run"):
        send()
    assert len(receiver.calls) == 1
