"""Single-use links that people pass on themselves, so no mail is needed. Only a hash of each is kept."""

from django.conf import settings
from django.db import models

from intents.models.domains import Domain, Role
from intents.models.fields import Text


class Invitation(models.Model):
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    note = Text(blank=True)  # whom it is for; only owners see it
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.note or "Invitation"


class PasswordReset(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Null: made on the server's command line.
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Reset link for {self.user}"
