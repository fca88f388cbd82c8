from django.conf import settings
from django.db import models

from intents.models.domains import Domain
from intents.models.fields import Text


class Token(models.Model):
    """Lets a script act as its user. Only a hash of the secret is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = Text()
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)  # of the secret, to tell which token a script holds
    # With a domain, it can only chat with that one.
    domain = models.ForeignKey(Domain, models.CASCADE, null=True, related_name="tokens")
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField(null=True)  # a day, so that a busy token costs no write
    revoked_at = models.DateTimeField(null=True)
    revoked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
