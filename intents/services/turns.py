"""One turn at a time in a conversation, and one turn for a request however often it is sent."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from engine.errors import EngineError
from intents import statements
from intents.errors import Conflict, NotFound, Refused
from intents.models import Conversation, Turn
from intents.models.conversations import KeyedRequest

LEASE = timedelta(minutes=5)  # longer than the slowest actions that one turn can run
WAIT_SECONDS = 20
_POLL_SECONDS = 0.05
_UNCHANGED = "id = %s AND length = %s AND (busy_until IS NULL OR busy_until < %s)"


class Repeated(Exception):
    """The same request has begun elsewhere."""


class Claim:
    """The right to answer a conversation's next message. `key` tells a repeat from a new request.

    A turn that runs no action can be thrown away, so it claims nothing until it is stored: one write in all.
    """

    def __init__(self, conversation: Conversation, text: str, key: str = "") -> None:
        self._conversation = conversation
        self._is_new = conversation._state.adding
        sender = conversation.by_id, str(conversation.channel), conversation.owner_key
        self._key = key and _digest(conversation.domain_id, *sender, key)
        self._message = _digest(None if self._is_new else str(conversation.pk), text)
        self._until = timezone.now() + LEASE
        self._is_taken = False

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
    def released_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._is_taken:
                self._row.filter(busy_until=self._until).update(busy_until=None)
                if isinstance(error, EngineError):  # the bot refused the message, so it can be sent again
                    self._request.delete()
                else:
                    self._request.update(busy_until=timezone.now())
            raise

    def take(self) -> None:
        """Before an action runs. Repeated or Conflict if another request came first."""
        if self._key or not self._is_new:  # else nobody else knows of it yet
            with transaction.atomic():
                self._note_request()
                if not self._is_new:
                    self._update_unchanged(busy_until=self._until)
        self._is_taken = True

    def finish(self, turn: Turn, **changed: Any) -> None:
        """Stores the turn. Without `take`, this is where another request that came first is noticed."""
        conversation = self._conversation
        changed |= {"length": conversation.length + 1, "busy_until": None}
        with transaction.atomic():
            if not self._is_taken:
                self._note_request()
            if self._is_new:
                vars(conversation).update(changed)
                statements.insert(conversation)
            elif not self._is_taken:
                self._update_unchanged(**changed)
            elif not self._row.filter(busy_until=self._until).update(**changed):
                self._require_existing()
                raise TimeoutError("The turn outlasted its claim on the conversation.")
            statements.insert(turn)
            if self._key:
                self._request.update(turn=turn)
        vars(conversation).update(changed)

    def _note_request(self) -> None:
        try:
            if self._key:
                KeyedRequest.objects.create(key=self._key, message=self._message, busy_until=self._until)
        except IntegrityError:
            raise Repeated from None

    def _update_unchanged(self, **changed: Any) -> None:
        conversation = self._conversation
        operands = {"id": conversation.pk, "length": conversation.length, "busy_until": timezone.now()}
        if not statements.update(Conversation, changed, _UNCHANGED, **operands):
            self._require_existing()
            raise Conflict("Another message of this conversation came first. Send this one again.", "busy")

    def _require_existing(self) -> None:
        if not self._row.exists():
            raise NotFound(
                "This conversation was erased. Start a new one.", "not-found", field="conversation"
            )

    @property
    def _row(self) -> QuerySet[Conversation]:
        return Conversation.objects.filter(pk=self._conversation.pk)

    @property
    def _request(self) -> QuerySet[KeyedRequest]:
        return KeyedRequest.objects.filter(pk=self._key)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
