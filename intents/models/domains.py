from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction

from engine import corpus, limits
from intents.models.fields import Json, Text
from intents.models.row import Row

_DEFAULT = corpus.Behaviour()
_SHARE = [MinValueValidator(0.0), MaxValueValidator(1.0)]


class Role(models.IntegerChoices):
    """Each role may do all that the ones below it may."""

    VIEWER = 1
    EDITOR = 2
    OWNER = 3


class Domain(Row):
    slug = models.SlugField(max_length=80, unique=True)
    name = Text(max_length=limits.NAME_CHARACTERS)
    language = Text(default="en")
    training_options = Json(default=dict)  # only what differs from the engine's defaults
    deleted_at = models.DateTimeField(null=True, blank=True)

    time_zone = Text(default=_DEFAULT.time_zone)
    temperature = models.FloatField(
        default=_DEFAULT.temperature, validators=[MinValueValidator(0.0), MaxValueValidator(2.0)]
    )
    intent_threshold = models.FloatField(null=True, blank=True, validators=_SHARE)
    answer_threshold = models.FloatField(null=True, blank=True, validators=_SHARE[:1])
    answer_from_documents = models.BooleanField(default=_DEFAULT.answer_from_documents)
    phrases = Json(default=list)  # [[key, wording]]
    hand_over_emails = Json(default=list)
    hand_over_webhook = Text(blank=True)  # its name
    keep_logs = models.BooleanField(default=True)
    log_days = models.PositiveSmallIntegerField(
        default=90, validators=[MinValueValidator(1), MaxValueValidator(3650)]
    )

    role: int  # of the user who asked; set by `access`

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A transaction during which nobody else writes to this domain."""
        with transaction.atomic():
            list(Domain.objects.select_for_update(no_key=True).filter(pk=self.pk).values_list("pk"))
            yield

    @property
    def can_edit(self) -> bool:
        return self.role >= Role.EDITOR

    @property
    def pretrained(self) -> bool:
        return bool(self.training_options.get("pretrained"))

    @property
    def behaviour(self) -> corpus.Behaviour:
        return corpus.Behaviour(
            time_zone=self.time_zone,
            temperature=self.temperature,
            intent_threshold=self.intent_threshold,
            answer_threshold=self.answer_threshold,
            answer_from_documents=self.answer_from_documents,
            phrases=tuple(map(tuple, self.phrases)),
        )


class Membership(models.Model):
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["domain", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.domain}"
