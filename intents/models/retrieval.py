"""What shapes an index besides its sources."""

from django.db import models

from intents.models.domains import Domain
from intents.models.fields import Json, Text
from intents.models.row import Row
from intents.models.sources import Source


class Correction(Row):
    """The row behind `engine.retrieval.Correction`."""

    TRAINED_ON = False

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="corrections")
    source = models.ForeignKey(Source, models.CASCADE, related_name="corrections")
    passage = Text()
    headings = Json(default=list)
    question = Text(blank=True)  # empty: the passage is excluded

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.question or self.passage


class StoredEncoder(models.Model):
    """The studio's own copy of a pretrained encoder, shared by its domains."""

    name = Text(unique=True)  # as the operator gave it
    archive = Text(blank=True)
    error = Text(blank=True)  # why there is no archive

    def __str__(self) -> str:
        return self.name
