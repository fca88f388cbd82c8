"""Saved conversations, and what came of testing a bot on them and on the test-only utterances."""

from django.db import models

from engine import limits
from engine.testing.judging import Expected
from intents.models.domains import Domain
from intents.models.fields import Json, Text
from intents.models.row import Row
from intents.models.versions import ModelVersion

MOST_TURNS = 100  # of a conversation
MOST_WORDS = 20  # entries that one reply must hold


class SavedConversation(Row):
    TRAINED_ON = False

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="saved_conversations")
    title = Text(max_length=limits.NAME_CHARACTERS)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class SavedTurn(Row):
    """A message, and what the bot must do with it. What is left empty is not checked."""

    class Kind(models.TextChoices):
        REPLY = "reply", "A reply"
        ASK = "ask", "A question for a slot"
        CONFIRM = "confirm", "A question to confirm"
        ACTION = "action", "Its action"
        DOCUMENT = "document", "A passage"
        CANCELLED = "cancelled", "Cancelling"
        FALLBACK = "fallback", "The fallback"

    TRAINED_ON = False

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="saved_turns")
    conversation = models.ForeignKey(SavedConversation, models.CASCADE, related_name="turns")
    text = Text(max_length=limits.MESSAGE_CHARACTERS)
    day = models.DateField()  # the bot's today, so that "tomorrow" never moves
    kind = Text(blank=True, choices=Kind)
    intent = Text(blank=True, max_length=limits.NAME_CHARACTERS)  # its name
    slots = Json(default=list)  # [[slot, resolved value as text]]
    no_other_slots = models.BooleanField(default=False)
    words = Json(default=list)  # each must be in the reply
    # An id with no key: deleting a document must fail its tests, not delete them.
    source = models.BigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def expected(self) -> Expected:
        slots, source = tuple(map(tuple, self.slots)), str(self.source or "")
        return Expected(self.intent, self.kind, slots, self.no_other_slots, source, tuple(self.words))

    @property
    def checked(self) -> bool:
        """Otherwise it only sets the scene for later turns."""
        return self.expected != Expected()


class Trial(models.Model):
    """The last time that a version was put through the tests. Without a version: the documents alone."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="trials")
    version = models.OneToOneField(ModelVersion, models.CASCADE, null=True, related_name="trial")
    fingerprint = models.CharField(max_length=64)  # of the tests, and of all else that shapes an answer
    at = models.DateTimeField(auto_now_add=True)
    tests = models.PositiveIntegerField()
    passed = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.passed:,} of {self.tests:,}"

    @property
    def failed(self) -> int:
        return self.tests - self.passed


class Failure(models.Model):
    """A test that a trial failed. It holds only ids and the answer; a test that changes ends the trial."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="failures", db_index=False)
    of_turn = models.BooleanField()
    row = models.BigIntegerField()  # a saved turn's id, or else an utterance's
    outcome = Json()  # the fields of `engine.testing.judging.Outcome`

    class Meta:
        ordering = ["-of_turn", "row"]
        constraints = [models.UniqueConstraint(fields=["trial", "of_turn", "row"], name="one_failure_a_test")]

    def __str__(self) -> str:
        return f"{'Turn' if self.of_turn else 'Utterance'} {self.row}"
