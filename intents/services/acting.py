"""The actions that a domain gives its bot for one turn. They run on other threads, so they hold no query."""

import logging

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email

from engine.actions import Action
from engine.actions.handover import hand_over
from engine.results import Json
from intents.models import Domain
from intents.models.actions import Endpoint
from intents.selectors.actions import HAND_OVER
from intents.services import webhooks

logger = logging.getLogger(__name__)


class Actions:
    def __init__(self, domain: Domain) -> None:
        self.handed_over = False
        self._domain = domain
        endpoints = Endpoint.objects.filter(webhook__domain=domain).select_related("webhook")
        callers = {endpoint.webhook.name: webhooks.caller(endpoint) for endpoint in endpoints}
        self._webhook = callers.get(domain.hand_over_webhook)
        seconds = 2 * settings.EMAIL_TIMEOUT + (self._webhook.timeout_seconds if self._webhook else 0)
        self.by_name: dict[str, Action] = {name: caller.action() for name, caller in callers.items()}
        self.by_name[HAND_OVER] = hand_over(self._hand_over, timeout_seconds=seconds)

    def _hand_over(self, request: Json) -> None:
        """It has worked if either way did: a person has the conversation."""
        ways = [self._mail] if self._domain.hand_over_emails and settings.EMAIL_URL else []
        failure: Exception = LookupError(
            f"{self._domain.slug} has nobody to hand over to. See its Actions page."
        )
        sent = False
        for send in [*ways, *([self._webhook.post] if self._webhook else [])]:
            try:
                send(request)
                sent = True
            except Exception as error:
                failure = error
                logger.error("A hand-over of %s could not be sent: %r", self._domain.slug, error)
        if not sent:
            raise failure
        self.handed_over = True

    def _mail(self, request: Json) -> None:
        details = [f"{name}: {value}" for name, value in request["slots"].items()]
        # Indented, so that nobody can type a line that passes for the bot's.
        transcript = [
            f"{'Customer' if line['speaker'] == 'user' else 'Bot'}: "
            + "\n    ".join(line["text"].splitlines())
            for line in request["transcript"]
        ]
        EmailMessage(
            subject=f"{' '.join(self._domain.name.split())}: someone asks for a person",
            body="\n".join([*details, "", *transcript, ""]),
            to=self._domain.hand_over_emails,
            reply_to=[value for value in request["slots"].values() if _is_address(value)][:1],
        ).send()


def _is_address(value: object) -> bool:
    try:
        validate_email(str(value))
    except ValidationError:
        return False
    return True
