import pytest

from intents.models import Conversation, Domain
from intents.services import chat


@pytest.fixture
def hear(cast, helpdesk_version):
    """A customer's conversation, as its turns. With `missed`, the bot declines all of it."""

    def hear(*texts, missed=False, channel=Conversation.Channel.API):
        domain = Domain.objects.get(pk=cast.domain.pk)
        if missed:
            domain.intent_threshold = 2.0
        conversation = chat.start(domain, channel=channel)
        return [chat.say(conversation, text=text, version=helpdesk_version) for text in texts]

    return hear


@pytest.fixture
def miss(hear):
    return lambda *texts: hear(*texts, missed=True)
