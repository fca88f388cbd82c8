"""The rows behind `engine.corpus`. As there, rows refer to slots, slot types and other intents by name."""

from django.db import models

from engine import corpus, limits
from intents.models.domains import Domain
from intents.models.fields import Json, Text
from intents.models.row import Row


class Intent(Row):
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="intents")
    name = Text(max_length=limits.NAME_CHARACTERS)
    description = Text(blank=True)
    dialogue_act = Text(default="inform", max_length=limits.NAME_CHARACTERS)
    context_requirements = Json(default=list)
    retrieval_enabled = models.BooleanField(default=False)
    retrieval_collection = Text(null=True, blank=True)  # null: all sources
    retrieval_top_k = models.IntegerField(default=corpus.Retrieval().top_k)
    exact = models.BooleanField(default=False)
    action = Text(blank=True)
    confirm = models.BooleanField(default=False)
    only_after = Json(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["domain", "name"], name="one_intent_a_name")]

    def __str__(self) -> str:
        return self.name


class IntentPart(Row):
    intent: "models.ForeignKey[Intent, Intent]"

    class Meta:
        abstract = True

    @property
    def domain(self) -> Domain:
        return self.intent.domain


class Slot(IntentPart):
    intent = models.ForeignKey(Intent, models.CASCADE, related_name="slots")
    name = Text(max_length=limits.NAME_CHARACTERS)
    type = Text(default=corpus.TEXT, max_length=limits.NAME_CHARACTERS)
    required = models.BooleanField(default=False)
    prompt = Text(blank=True, max_length=limits.REPLY_CHARACTERS)
    remember = models.BooleanField(default=False)
    buttons = Json(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["intent", "name"], name="one_slot_a_name")]

    def __str__(self) -> str:
        return self.name


class Reply(IntentPart):
    class Outcome(models.TextChoices):
        SUCCESS = "success"
        FAILURE = "failure"

    intent = models.ForeignKey(Intent, models.CASCADE, related_name="replies")
    text = Text(max_length=limits.REPLY_CHARACTERS)
    conditions = Json(default=list)  # [[slot, value]]
    previous_intent = Text(null=True, blank=True)
    outcome = Text(null=True, blank=True, choices=Outcome)
    samples = Json(default=list)  # [[slot, value]]
    count = models.PositiveIntegerField(default=1)
    buttons = Json(default=list)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "replies"

    def __str__(self) -> str:
        return self.text


class Utterance(Row):
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="utterances", db_index=False)
    # Null: an out-of-scope example.
    intent = models.ForeignKey(Intent, models.CASCADE, related_name="utterances", null=True, blank=True)
    text = Text(max_length=limits.UTTERANCE_CHARACTERS)
    spans = Json(default=list)  # [[start, end, slot]], in order, in code points
    previous_intent = Text(null=True, blank=True)
    test_only = models.BooleanField(default=False)
    pattern = Text(blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["domain", "intent", "id"], name="utterances_by_intent"),
            models.Index(
                fields=["domain", "id"], condition=models.Q(test_only=True), name="test_only_utterances"
            ),
            models.Index(
                fields=["domain", "previous_intent"],
                condition=models.Q(previous_intent__isnull=False),
                name="utterances_by_previous_intent",
            ),
        ]

    def __str__(self) -> str:
        return self.text


class SlotType(Row):
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="slot_types")
    name = Text(max_length=limits.NAME_CHARACTERS)
    values = Json(default=list)  # [[name, [synonym]]]
    closed = models.BooleanField(default=False)
    pattern = Text(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["domain", "name"], name="one_slot_type_a_name")]

    def __str__(self) -> str:
        return self.name
