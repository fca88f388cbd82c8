from django.db import models

from engine import limits
from intents.models.domains import Domain
from intents.models.fields import Text
from intents.models.row import Row


class Source(Row):
    class State(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        FAILED = "failed"

    DERIVED = frozenset({"state", "error", "markdown", "found_title"})

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="sources")
    title = Text(blank=True, max_length=limits.NAME_CHARACTERS)  # empty: the document's own
    collection = Text(blank=True, max_length=limits.NAME_CHARACTERS)
    url = Text(blank=True)
    filename = Text(blank=True)
    # New content gets a new name, so an undo finds the old bytes. A URL's file appears once it is fetched.
    original = models.FileField()

    state = Text(choices=State, default=State.WAITING)
    error = Text(blank=True)
    markdown = Text(blank=True)
    found_title = Text(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.title or self.found_title or self.filename or self.url


class SourceIndex(models.Model):
    """The search index of a domain's sources. It belongs to no version: a rollback keeps today's policy."""

    domain = models.OneToOneField(Domain, models.CASCADE, primary_key=True, related_name="+")
    fingerprint = models.CharField(max_length=64)
    archive = models.FileField()

    def __str__(self) -> str:
        return f"Index of {self.domain}"
