"""Conversations that a client names itself, as Rasa's `sender` does. Each token has its own names."""

import time
from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from intents.errors import Conflict
from intents.models import Conversation, Turn
from intents.services import chat, turns
from intents.services.chat_access import Grant

SESSION = timedelta(hours=1)  # of silence, as in Rasa
_POLL_SECONDS = 0.05


def say(grant: Grant, sender: str, *, text: str) -> Turn:
    """These clients never retry, so a message that arrives during a turn waits for it."""
    deadline = time.monotonic() + turns.WAIT_SECONDS
    while True:
        try:
            return chat.say(_conversation(grant, sender), text=text, version=grant.version, payloads=True)
        except Conflict as conflict:
            if conflict.code != "busy" or time.monotonic() > deadline:
                raise
        time.sleep(_POLL_SECONDS)


def restart(grant: Grant, sender: str) -> None:
    """The bot forgets the conversation so far. Its log stays."""
    grant.domain.conversations.filter(pk=_id(grant, sender)).update(state=None)


def _conversation(grant: Grant, sender: str) -> Conversation:
    """Saved before its first turn, so that two first messages at once meet in one conversation."""
    id = _id(grant, sender)
    if found := grant.conversation(id):
        if found.state and found.last_at < timezone.now() - SESSION:
            # A sender comes back for years, and next week's "yes" is no answer to today's question.
            found.state |= {"tasks": [], "doubt": None, "finished": None}
        return found
    new = chat.start(grant.domain, channel=Conversation.Channel.API, owner_key=f"{grant.owner_key}:{id.hex}")
    new.pk, new.by_id = id, grant.user_id
    try:
        with transaction.atomic():
            new.save(force_insert=True)
    except IntegrityError:
        return grant.domain.conversations.get(pk=id)
    return new


def _id(grant: Grant, sender: str) -> UUID:
    """Keyed, because a sender is often a phone number, which a plain hash would not hide."""
    named = ascii((grant.token_id, grant.domain.pk, sender))
    return UUID(bytes=salted_hmac("sender", named, algorithm="sha256").digest()[:16], version=4)
