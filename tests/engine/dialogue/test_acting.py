import sys
import threading

import pytest

from engine.actions import Action, ActionError
from engine.actions.handover import hand_over


@pytest.fixture
def paid():
    return []


@pytest.fixture
def bank(chat_with, shop, paid):
    def pay(amount, to="nobody"):
        paid.append((amount, to))
        return {"left": 0}

    return chat_with(shop, actions={"pay": pay})


def files(chat):
    return sorted(path.name for path in chat.bot.workspaces.glob("*/*"))


def test_an_action_gets_resolved_values_after_a_yes_and_its_results_fill_the_reply(bank, paid):
    asked = bank.say("send fifty dollars")
    assert (asked.kind, asked.buttons, paid) == ("confirm", ("Yes", "No"), [])
    assert asked.reply == "Send money (amount: fifty). Shall I go ahead?"

    done = bank.say("Yes")

    assert (done.kind, done.reply, paid) == ("action", "Sent fifty; 0 is left.", [(50, "nobody")])


@pytest.mark.parametrize(
    "text", ["y", "OK!", "yes please send it", "go ahead, thanks", "👍🏽", "yes and send it"]
)
def test_a_yes_runs_it_once(bank, paid, text):
    bank.say("send $20 to Ana", text, "yes")

    assert paid == [(20, "Ana")]


@pytest.mark.parametrize(
    "text",
    [
        "no",
        "don't",
        "not sure",
        "ok?",
        "yes but not now",
        "ok what does that do",
        "yes, 30",
        "don't do it",
        "maybe",
        "send $20 to Ana",
    ],
)
def test_only_a_yes_runs_it(bank, paid, text):
    bank.say("send $20 to Ana", text)

    assert paid == []


def test_a_changed_value_is_confirmed_again(bank, paid):
    assert bank.say("send $20 to Ana", "no, make it 30").kind == "confirm"
    bank.say("yes")

    assert paid == [(30, "Ana")]


def test_a_refusal_fills_the_failure_wording(chat_with, shop):
    def pay():
        raise ActionError("Your balance is too low.")

    turn = chat_with(shop, actions={"pay": pay}).say("send $20 to Ana", "yes")

    assert turn.reply == "Nothing was sent. Your balance is too low."


@pytest.mark.parametrize("actions", [{"pay": lambda: 1 / 0}, {"pay": lambda: sys.exit("secret")}, {}])
def test_a_broken_action_fails_without_showing_why(chat_with, shop, actions):
    chat = chat_with(shop, actions=actions)

    assert chat.say("send $20 to Ana", "yes").reply == "Sorry, that failed."
    assert chat.say("tell me a joke").reply == "Joke A."


def test_a_hanging_action_is_given_up_on(chat_with, shop):
    release = threading.Event()
    chat = chat_with(shop, actions={"pay": Action(lambda: release.wait(), timeout_seconds=0.01)})

    turn = chat.say("send $20 to Ana", "yes")
    release.set()

    assert turn.reply == "Sorry, that failed to finish in time, so I can't tell whether it went through."


def test_hand_over_asks_for_contact_details_and_sends_the_transcript(chat_with, shop):
    sent = []
    chat = chat_with(shop, actions={"hand_over": hand_over(sent.append)})

    assert chat.say("talk to a person").reply == "Could you tell me the email?"
    chat.say("jo@example.org")

    assert sent[0]["slots"] == {"email": "jo@example.org"}
    assert [line["text"] for line in sent[0]["transcript"]] == [
        "talk to a person",
        "Could you tell me the email?",
        "jo@example.org",
    ]


def test_files_are_made_listed_read_and_deleted(chat):
    assert chat.say("create a file notes.txt").kind == "action"
    assert "notes.txt" in chat.say("list my files").reply
    assert "(empty)" in chat.say("read notes.txt").reply
    assert (chat.say("delete notes.txt").kind, files(chat)) == ("confirm", ["notes.txt"])
    assert (chat.say("yes").kind, files(chat)) == ("action", [])


def test_a_negated_request_does_nothing(chat):
    chat.say("create a file notes.txt", "do not delete notes.txt", "no", "don't create a.txt")

    assert files(chat) == ["notes.txt"]


def test_reading_what_is_not_there_says_so(chat):
    assert chat.say("read nothing.txt").reply.endswith("There is no file named nothing.txt.")


@pytest.mark.parametrize("name", ["../x", "/no-such-folder/x.txt"])
def test_a_path_is_refused(chat, name):
    assert "Only a plain file name" in chat.say(f"create a file {name}").reply
    assert list(chat.bot.workspaces.iterdir()) == []


def test_a_repeated_request_runs_once(chat):
    turn = chat.say("create a.txt and create a.txt")

    assert (turn.intents, files(chat)) == (("create_file",), ["a.txt"])
    assert "already" not in turn.reply


def test_an_action_waits_for_the_one_before_it(chat):
    chat.say("create a.txt and b.txt", "delete a.txt and list my files")
    turn = chat.say("yes")

    assert turn.intents == ("delete_file", "list_files")
    assert turn.reply.endswith("b.txt")


def test_each_deletion_needs_its_own_yes(chat):
    assert chat.say("create a.txt and b.txt", "delete a.txt and b.txt", "yes").kind == "confirm"
    assert files(chat) == ["b.txt"]


def test_two_conversations_share_nothing(chat_with, demo):
    one, other = chat_with(demo), chat_with(demo)
    one.say("Hi I'm Divyanshu!", "create a file secret.txt", "book a flight from Goa")

    assert other.say("book a flight to Agra").slots == {"destination": "Agra"}
    assert "secret" not in other.say("list my files").reply
    assert "Divyanshu" not in other.say("cancel", "hello").reply
