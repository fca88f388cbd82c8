"""What the checks last found, kept so that no page has to read the whole corpus."""

from django.db import models

from engine.checks.finding import Finding
from intents.models.domains import Domain
from intents.models.fields import Json, Text
from intents.models.row import Row


class Report(models.Model):
    domain = models.OneToOneField(Domain, models.CASCADE, primary_key=True, related_name="+")
    state = models.CharField(max_length=32)  # of the domain, as it was when the checks began
    at = models.DateTimeField(auto_now=True)
    left_out = models.PositiveIntegerField(default=0)  # findings past the most that one check lists

    def __str__(self) -> str:
        return f"Checks of {self.domain}"


class Reported(models.Model):
    """One finding of a report."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32)  # the same in every report that has this finding
    kind = models.CharField(max_length=80)  # the check's id
    severity = models.CharField(max_length=10)
    content = Json(default=dict)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.content["message"]

    @property
    def finding(self) -> Finding:
        return Finding(**self.content | {"details": tuple(self.content["details"].items())})


class Dismissal(Row):
    """A warning that the author has seen, and means to leave as it is."""

    TRAINED_ON = False

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="dismissals")
    key = models.CharField(max_length=32, editable=False)
    message = Text()

    class Meta:
        indexes = [models.Index(fields=["domain", "key"], name="dismissals_by_key")]

    def __str__(self) -> str:
        return self.message
