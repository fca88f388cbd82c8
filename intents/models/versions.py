from django.conf import settings
from django.db import models

from intents.models.domains import Domain
from intents.models.fields import Json


class ModelVersion(models.Model):
    """What one training made. Only `live` and `published_at` ever change."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    live = models.BooleanField(default=False)
    published_at = models.DateTimeField(null=True)  # null: never live, or rolled back from
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    last_change = models.BigIntegerField(default=0)  # the id of the newest change that it was trained with
    options = Json(default=dict)
    manifest = Json(default=dict)
    corpus = models.FileField()  # the nlg_intents.json that it was trained from
    bundle = models.FileField()  # a zip of the bundle's folder

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["domain", "number"], name="one_version_a_number"),
            models.UniqueConstraint(
                fields=["domain"], condition=models.Q(live=True), name="one_live_version"
            ),
        ]

    def __str__(self) -> str:
        return f"v{self.number}"
