import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from engine.triage.outcomes import Outcome
from intents.models.domains import Domain
from intents.models.fields import Json, Text
from intents.models.row import Row


class Conversation(models.Model):
    class Channel(models.TextChoices):
        TEST = "test", "Test chat"
        API = "api", "API"
        SITE = "site", "Website"  # the share link and the widget

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="conversations", db_index=False)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    channel = models.CharField(max_length=20, choices=Channel)
    owner_key = models.CharField(max_length=120, blank=True)  # who may continue it, such as "token:7"
    started_at = models.DateTimeField(auto_now_add=True)
    last_at = models.DateTimeField(default=timezone.now)
    logged = models.BooleanField(default=True)  # if not, it is never listed, and is erased once it is over
    length = models.PositiveIntegerField(default=0)  # in turns; also tells when two arrive at once
    busy_until = models.DateTimeField(null=True)  # set while an action may run; lapses if its process dies
    handed_over_at = models.DateTimeField(null=True)
    wants_person = models.BooleanField(default=False)  # since a hand-over, even a failed one, until marked
    state = Json(null=True)  # the bot's, after the last turn. Last, so that SQLite need not read past it.

    class Meta:
        indexes = [
            models.Index(
                fields=["domain", "-wants_person", "-last_at", "channel", "logged"],
                name="conversations_listed",
            ),
            models.Index(fields=["domain", "owner_key"], name="conversations_by_owner"),
            models.Index(fields=["last_at"], condition=models.Q(logged=False), name="conversations_unlogged"),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_listed(self) -> bool:
        return self.logged and self.domain.keep_logs

    def is_test_chat_of(self, user_id: int | None) -> bool:
        return (self.by_id, self.channel) == (user_id, self.Channel.TEST)


class Decision(Row):
    """Takes the messages that point at it out of the inbox. It has no text, so neither has the history."""

    TRAINED_ON = False

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="decisions")

    def __str__(self) -> str:
        return "Messages leave the inbox"


class Turn(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns")
    # The conversation's, so that the inbox and the dashboard each read one index and no table.
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="turns", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    counted_on = models.DateField(null=True)  # the day on the dashboard; null: no logged customer said it
    outcome = models.CharField(max_length=10, default=Outcome.FOLLOW_UP.value)
    intent = Text(blank=True)
    thumb = models.SmallIntegerField(default=0)  # 1, -1 or 0
    disliked = models.BooleanField(default=False)  # a thumb went down on it or on one of its follow-ups
    flagged = models.BooleanField(default=False)  # for the inbox: declined, uncertain or disliked
    # No constraint: an undo deletes the decision, and undoing that brings it back.
    decision = models.ForeignKey(
        Decision, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    version_number = models.PositiveIntegerField(null=True)  # null: only documents could answer
    text = Text()
    answer = Json()  # the fields of `engine.results.Turn`, without the state

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["domain", "at"], name="turns_by_age"),
            models.Index(fields=["domain", "counted_on", "outcome", "intent", "thumb"], name="turns_counted"),
            models.Index(
                fields=["domain", "id", "decision", "outcome", "disliked", "counted_on", "flagged"],
                condition=models.Q(flagged=True),
                name="turns_flagged",
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def slots(self) -> list[tuple[str, Any]]:
        """As pairs: in a template, a slot named "items" would hide the dict's method."""
        return list(self.answer["slots"].items())


class Sorting(models.Model):
    """The waiting messages as they were last grouped and ordered: turns' ids, and none of their words."""

    domain = models.OneToOneField(Domain, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField(auto_now=True)
    version_number = models.PositiveIntegerField(null=True)  # whose guesses these are
    # Both as `engine.triage.sorting.Pile`: [[intent, confidence, [[[turn id], [[start, end, slot]]]]]]
    groups = Json(default=list)
    lessons = Json(default=list)
    is_partial = models.BooleanField(default=False)  # older messages were left out, since there were so many

    def __str__(self) -> str:
        return f"Inbox of {self.domain}"


class KeyedRequest(models.Model):
    """A message that came with an idempotency key, so that a repeat gets the same turn."""

    key = models.CharField(
        max_length=64, primary_key=True
    )  # a digest of the domain, the sender and their key
    message = models.CharField(max_length=64)  # a digest of the conversation and the text
    turn = models.OneToOneField(Turn, models.CASCADE, null=True, related_name="+")
    busy_until = models.DateTimeField()  # with no turn by then, the answer was lost

    def __str__(self) -> str:
        return self.key
