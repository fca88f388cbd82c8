"""What an evaluation found. It names intents and utterances by id, with no key: undo can bring one back."""

from django.db import models

from intents.models.domains import Domain
from intents.models.fields import Json, Text

OUT_OF_SCOPE = 0  # in place of an intent's id


class Evaluation(models.Model):
    """A domain keeps its newest one, and its newest one that compared models."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="evaluations")
    at = models.DateTimeField(auto_now_add=True)
    last_change = models.BigIntegerField(default=0)  # the id of the newest change that it saw
    compared = models.BooleanField(default=False)
    summary = Json(default=dict)  # the engine's report, without what grows with the corpus
    since = models.DateTimeField(null=True)  # of the evaluation that its progress is measured against

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Evaluation of {self.domain}"


class AnswerSheet(models.Model):
    """What an evaluation guessed. A domain keeps its newest, and the one that progress is measured from."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="answer_sheets")
    at = models.DateTimeField(auto_now_add=True)
    size = models.PositiveIntegerField()
    answers = Json(default=list)  # each an `engine.evaluation.answers.Answer`, with ids for names

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.size:,} answers"


class IntentScore(models.Model):
    """In percent; null where too few utterances were tested."""

    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="scores", db_index=False)
    intent = models.BigIntegerField()
    tested = models.PositiveIntegerField()
    precision = models.FloatField(null=True)
    recall = models.FloatField(null=True)
    f1 = models.FloatField(null=True)
    progress = Json(null=True)  # as `engine.evaluation.progress` describes an intent
    words = Json(null=True)  # as `engine.evaluation.words` describes an intent
    leans = models.BooleanField(default=False)  # on a word such as "please"

    class Meta:
        ordering = [models.F("f1").asc(nulls_last=True), "pk"]
        constraints = [models.UniqueConstraint(fields=["evaluation", "intent"], name="one_score_an_intent")]

    def __str__(self) -> str:
        return f"Intent {self.intent}"


class Doubt(models.Model):
    """An utterance that deserves a second look, as it was when it was evaluated. The surest come first."""

    class Kind(models.TextChoices):
        MISTAKE = "mistake"  # taken for another intent
        SUSPECT = "suspect"  # so surely that it is possibly mislabelled
        ODD = "odd"  # unlike the rest of its intent

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="+")
    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="doubts", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=32)  # of a `Dismissal`; the same in every evaluation
    utterance = models.BigIntegerField(null=True)  # null: it changed while the evaluation ran
    text = Text()
    intent = models.BigIntegerField()
    taken_for = models.BigIntegerField(null=True)
    strength = models.FloatField(default=0.0)  # the confidence; if odd, its perplexity over the usual one

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["evaluation", "intent", "taken_for"], name="doubts_by_pair")]

    def __str__(self) -> str:
        return self.text
