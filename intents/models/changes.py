from django.conf import settings
from django.db import models

from intents.models.domains import Domain, Role
from intents.models.fields import Json, Text


class Change(models.Model):
    """One thing that someone did, however many rows it touched."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="changes")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    summary = Text()
    needs_training = models.BooleanField(default=False)
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.EDITOR)  # needed to undo it
    undoes = models.OneToOneField("self", models.SET_NULL, null=True, related_name="undone_by")
    # When its latest chunk was committed, for as long as more are to come.
    busy_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(fields=["domain"], condition=models.Q(busy_at__isnull=False), name="busy_changes")
        ]

    def __str__(self) -> str:
        return self.summary


class Step(models.Model):
    """A batch of one table's rows, before and after. A new row has no before, a deleted one no after."""

    WEIGHT = 200  # it takes as long to erase as so many ordinary rows

    change = models.ForeignKey(Change, models.CASCADE, related_name="steps")
    table = models.CharField(max_length=40)  # the model's name
    before = Json(default=list)  # [{column: value}]
    after = Json(default=list)
    rows = models.PositiveIntegerField(default=0)  # so that a diff can count what it does not read

    def __str__(self) -> str:
        return f"{self.change}: {self.table}"
