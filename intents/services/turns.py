"""One turn at a time in a conversation, and one turn for a request however often it is sent."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from engine.errors import EngineError
from intents.errors import Conflict, Refused
from intents.models import Conversation, Turn
from intents.models.conversations import KeyedRequest

LEASE = timedelta(minutes=5)  # longer than the slowest actions that one turn can run
WAIT_SECONDS = 20
_POLL_SECONDS = 0.05


class Repeated(Exception):
    """The same request has begun elsewhere."""


class Claim:
    """The right to run the bot on a conversation's next message. `key` tells a repeat from a new request."""

    def __init__(self, conversation: Conversation, text: str, key: str = "") -> None:
        self._conversation = conversation
        self._is_new = conversation._state.adding
        self._key = key and _digest(conversation.domain_id, conversation.by_id, key)
        self._message = _digest(None if self._is_new else str(conversation.pk), text)
        self._until = timezone.now() + LEASE

    def earlier_turn(self) -> Turn | None:
        """The answer to this very request, once it is there. None if the request is new."""
        deadline = time.monotonic() + WAIT_SECONDS
        while self._key and (request := self._request.select_related("turn").first()):
            if request.message != self._message:
                message = "This idempotency key was used for another message. Give each message its own."
                raise Refused(message, "key-reused")
            if request.turn:
                return request.turn
            if request.busy_until < timezone.now():
                message = "The answer to this message was lost, and its action may have run."
                raise Conflict(f"{message} Check that before you send it as a new message.", "answer-lost")
            if time.monotonic() > deadline:
                raise Conflict("This message is still being answered. Send it again in a moment.", "busy")
            time.sleep(_POLL_SECONDS)
        return None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Repeated or Conflict, before the block runs, if another request came first."""
        self._take()
        try:
            yield
        except Exception as error:
            self._row.filter(busy_until=self._until).update(busy_until=None)
            if isinstance(error, EngineError):  # the bot refused the message, so it can be sent again
                self._request.delete()
            else:
                self._request.update(busy_until=timezone.now())
            raise

    @transaction.atomic
    def finish(self, turn: Turn, **changed: Any) -> None:
        conversation = self._conversation
        changed |= {"length": conversation.length + 1, "busy_until": None}
        for name, value in changed.items():
            setattr(conversation, name, value)
        if self._is_new:
            conversation.save(force_insert=True)
        elif not self._row.filter(busy_until=self._until).update(**changed):
            raise TimeoutError("The turn outlasted its claim on the conversation.")
        turn.save()
        if self._key:
            self._request.update(turn=turn)

    def _take(self) -> None:
        if self._is_new and not self._key:
            return  # nobody else knows of it yet
        free = Q(busy_until=None) | Q(busy_until__lt=timezone.now())
        unchanged = self._row.filter(free, length=self._conversation.length)
        try:
            with transaction.atomic():
                if self._key:
                    KeyedRequest.objects.create(key=self._key, message=self._message, busy_until=self._until)
                if not (self._is_new or unchanged.update(busy_until=self._until)):
                    message = "Another message of this conversation came first. Send this one again."
                    raise Conflict(message, "busy")
        except IntegrityError:
            raise Repeated from None

    @property
    def _row(self) -> QuerySet[Conversation]:
        return Conversation.objects.filter(pk=self._conversation.pk)

    @property
    def _request(self) -> QuerySet[KeyedRequest]:
        return KeyedRequest.objects.filter(pk=self._key)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
