from django.db import models

from engine import limits
from intents.models.domains import Domain
from intents.models.fields import Json, Text
from intents.models.row import Row


class Source(Row):
    class State(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        FAILED = "failed"

    class Refresh(models.IntegerChoices):
        BY_HAND = 0, "Only by hand"
        HOURLY = 1, "Every hour"
        DAILY = 24, "Every day"
        WEEKLY = 168, "Every week"

    DERIVED = frozenset(
        {"state", "error", "markdown", "found_title", "uncorrected", "previous", "retired", "set_aside"}
        | {"tried_at", "read_at", "changed_at"}
    )

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="sources")
    title = Text(blank=True, max_length=limits.NAME_CHARACTERS)  # empty: the document's own
    collection = Text(blank=True, max_length=limits.NAME_CHARACTERS)
    url = Text(blank=True)
    filename = Text(blank=True)
    # New content gets a new name, so an undo finds the old bytes. A URL's file appears once it is fetched.
    original = models.FileField()
    refresh_hours = models.PositiveSmallIntegerField(choices=Refresh, default=Refresh.BY_HAND)
    edits = models.PositiveIntegerField(default=0)  # of its text, so that an undo sees a later one

    state = Text(choices=State, default=State.WAITING)
    error = Text(blank=True)
    markdown = Text(blank=True)  # what the bot answers from: the last good text, with its corrections
    found_title = Text(blank=True)
    uncorrected = Text(null=True, blank=True)  # the text as read; null if that is `markdown`
    previous = Text(blank=True)  # `markdown` before its last change
    retired = Json(default=list)  # [[figure, the sentence that said it, the one in its place]]
    set_aside = Json(default=list)  # corrections of sentences that a new version changed too
    tried_at = models.DateTimeField(null=True, blank=True)
    read_at = models.DateTimeField(null=True, blank=True)
    changed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.title or self.found_title or self.filename or self.url

    @property
    def as_read(self) -> str:
        return self.markdown if self.uncorrected is None else self.uncorrected


class SourceIndex(models.Model):
    """The search index of a domain's sources. It belongs to no version: a rollback keeps today's policy."""

    domain = models.OneToOneField(Domain, models.CASCADE, primary_key=True, related_name="+")
    fingerprint = models.CharField(max_length=64)
    archive = models.FileField()

    def __str__(self) -> str:
        return f"Index of {self.domain}"
