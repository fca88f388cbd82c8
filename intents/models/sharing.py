import secrets

from django.db import models

from engine import limits
from engine.dialogue import phrases
from intents.models.domains import Domain
from intents.models.fields import Json, Text
from intents.models.row import Row


def new_key() -> str:
    return secrets.token_hex(12)


class Sharing(Row):
    """How the public reaches a domain's live bot. No export holds it, so no import can turn it on."""

    TRAINED_ON = False

    domain = models.OneToOneField(Domain, models.CASCADE, related_name="+")
    key = models.CharField(max_length=24, unique=True, default=new_key)
    link_on = models.BooleanField("share link", default=False)
    widget_on = models.BooleanField("widget", default=False)
    origins = Json(default=list)  # of the sites that may show the widget
    title = Text(blank=True, max_length=limits.NAME_CHARACTERS)
    greeting = Text(blank=True, max_length=limits.MESSAGE_CHARACTERS)
    invitation = Text(blank=True, max_length=limits.NAME_CHARACTERS)  # shown in the empty message box

    class Meta:
        verbose_name = "sharing setting"
        verbose_name_plural = "sharing settings"

    def __str__(self) -> str:
        return self.title or self.domain.name

    @property
    def usual_greeting(self) -> str:
        """What the bot says to a hello, in the domain's language."""
        return phrases.of(self.domain.language, self.domain.behaviour.phrases).say("greeted")

    @property
    def widget_works(self) -> bool:
        return self.widget_on and bool(self.origins)
