"""What a domain's intents can call. A corpus holds only the names, so none of this is ever exported."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from engine import limits
from intents.models.domains import Domain
from intents.models.fields import Text
from intents.models.row import Row


class Webhook(Row):
    TRAINED_ON = False

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="webhooks")
    name = Text(max_length=limits.NAME_CHARACTERS)
    timeout_seconds = models.FloatField(
        "timeout", default=5.0, validators=[MinValueValidator(0.1), MaxValueValidator(30.0)]
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["domain", "name"], name="one_webhook_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        return self.endpoint.url


class Endpoint(models.Model):
    """A webhook's address, which may hold a key, and its secret. No `Row`, so that history never has them."""

    # No constraint: it waits for a deleted webhook to come back by undo.
    webhook = models.OneToOneField(Webhook, models.DO_NOTHING, primary_key=True, db_constraint=False)
    url = Text("address", max_length=2_000)
    secret = Text()

    def __str__(self) -> str:
        return f"Endpoint {self.pk}"
