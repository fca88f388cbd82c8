import pytest

from engine.errors import EngineError
from intents.services import speaker, webhooks


def test_other_turns_need_not_wait_for_a_webhook(cast, helpdesk_version, talk, receiver, monkeypatch):
    webhooks.add(cast.domain, name="find_order", url=receiver.url, by=cast.editor)
    held, do_post = [], receiver.RequestHandlerClass.do_POST

    def noting(request):
        held.append(speaker._floor.locked())
        do_post(request)

    monkeypatch.setattr(receiver.RequestHandlerClass, "do_POST", noting)

    assert talk("track my order", "A17").answer["reply"] == "A17 is packed."
    assert held == [False]


def test_a_turn_that_hangs_does_not_stop_the_others(helpdesk_version, talk):
    with speaker._floor:
        assert talk("track my order").answer["kind"] == "ask"


def test_a_turn_that_fails_lets_the_next_one_in(cast, tmp_path, policy):
    bot = speaker.Speaker(cast.domain, None, workspaces=tmp_path, before_acting=print)

    with pytest.raises(EngineError, match="damaged"):
        bot.respond({"version": 0}, "hello")

    assert not speaker._floor.locked()
