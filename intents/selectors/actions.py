"""The actions that a domain's intents can name."""

import inspect
from typing import NamedTuple

from engine.actions import Action, registered
from intents.models import Domain
from intents.models.actions import Webhook

HAND_OVER = "hand_over"


class Offer(NamedTuple):
    name: str
    description: str


def available(domain: Domain) -> list[Offer]:
    webhooks = [
        Offer(name, "Calls your webhook.")
        for name in Webhook.objects.filter(domain=domain).values_list("name", flat=True)
    ]
    return list({offer.name: offer for offer in [*provided(), *webhooks]}.values())


def provided() -> list[Offer]:
    """The built-in ones and the operator's."""
    hand_over = Offer(HAND_OVER, "Asks for contact details and sends the conversation to a person.")
    return [hand_over, *(Offer(name, _describe(action)) for name, action in registered().items())]


def _describe(action: Action) -> str:
    return (inspect.getdoc(action.function) or "Runs a Python function.").splitlines()[0]
