import uuid

from django.conf import settings
from django.db import models

from intents.models.domains import Domain
from intents.models.fields import Json, Text


class Conversation(models.Model):
    class Channel(models.TextChoices):
        TEST = "test", "Test chat"
        API = "api", "API"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="conversations")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    channel = models.CharField(max_length=20, choices=Channel)
    started_at = models.DateTimeField(auto_now_add=True)
    state = Json(null=True)  # the bot's, after the last turn
    length = models.PositiveIntegerField(default=0)  # in turns; also tells when two arrive at once
    busy_until = models.DateTimeField(null=True)  # set while the bot takes a turn; lapses if its process dies
    handed_over_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.id)


class Turn(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns")
    at = models.DateTimeField(auto_now_add=True)
    text = Text()
    version_number = models.PositiveIntegerField(null=True)  # null: only documents could answer
    answer = Json()  # the fields of `engine.results.Turn`, without the state

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def domain(self) -> Domain:
        return self.conversation.domain


class KeyedRequest(models.Model):
    """A message that came with an idempotency key, so that a repeat gets the same turn."""

    key = models.CharField(max_length=64, primary_key=True)  # a digest of the domain, the user and their key
    message = models.CharField(max_length=64)  # a digest of the conversation and the text
    turn = models.OneToOneField(Turn, models.CASCADE, null=True, related_name="+")
    busy_until = models.DateTimeField()  # with no turn by then, the answer was lost

    def __str__(self) -> str:
        return self.key
