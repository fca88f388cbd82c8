"""A domain's webhooks. Whoever makes or renews a secret sees it that once."""

import secrets
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from engine.results import Json
from intents import history
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Change, Domain, Intent
from intents.models.actions import Endpoint, Webhook
from intents.selectors import actions
from intents.services import wording
from intents.services.validation import require_valid

if TYPE_CHECKING:
    from engine.actions import webhook as engine


class _Address(URLValidator):
    """Also a host with no dot in its name, as in a container network."""

    def __init__(self) -> None:
        super().__init__(["http", "https"], regex=r"\Ahttps?://[^\s/?#]+(?:[/?#]\S*)?\Z")


def add(domain: Domain, *, name: str, url: str, by: Visitor) -> Endpoint:
    webhook, url = Webhook(domain=domain, name=_name(name)), _url(url)
    with history.record(domain, by=by, summary=f"Added the webhook {webhook}") as change:
        change.save(webhook)
        return Endpoint.objects.create(webhook=webhook, url=url, secret=_new_secret())


def update(webhook: Webhook, *, by: Visitor, **fields: Any) -> Change | None:
    """Intents and the hand-over follow a new name."""
    old = webhook.name
    for field, value in fields.items():
        setattr(webhook, field, _name(value) if field == "name" else value)
    require_valid(webhook, *fields)
    with history.record(webhook.domain, by=by, summary=f"Changed the webhook {webhook}") as change:
        change.save(webhook)
        if webhook.name != old:
            _follow_name(change, webhook.domain, old, webhook.name)
    return change.entry


def move(webhook: Webhook, *, url: str) -> None:
    Endpoint.objects.filter(webhook=webhook).update(url=_url(url))


def renew_secret(webhook: Webhook) -> str:
    Endpoint.objects.filter(webhook=webhook).update(secret=(secret := _new_secret()))
    return secret


def delete(webhook: Webhook, *, by: Visitor) -> Change | None:
    """Intents keep its name and fail, since without an action they would claim success."""
    return history.delete(webhook.domain, webhook, by=by, summary=f"Deleted the webhook {webhook}")


def caller(endpoint: Endpoint) -> "engine.Webhook":
    from engine.actions import webhook as engine

    seconds = endpoint.webhook.timeout_seconds
    return engine.Webhook(endpoint.url, endpoint.secret, seconds, settings.FETCH_ALLOWED_HOSTS)


def test(webhook: Webhook) -> Json:
    """The values that it answers to a call marked as a test. An error names the cause."""
    from engine.actions.webhook import results

    response = caller(webhook.endpoint).send(
        {"conversation": "test", "intent": None, "slots": {}, "test": True}
    )
    if not 200 <= response.status < 300:
        raise Refused(f"{webhook} answered with status {response.status}, which counts as a failure.")
    return results(response.data)


def _follow_name(change: history.Recorder, domain: Domain, old: str, new: str) -> None:
    intents = list(Intent.objects.filter(domain=domain, action=old))
    for intent in intents:
        intent.action = new
    change.save_all(intents)
    if domain.hand_over_webhook == old:
        domain.hand_over_webhook = new
        change.save(domain)


def _name(typed: str) -> str:
    name = wording.name(typed)
    if any(offer.name == name for offer in actions.provided()):
        raise Conflict(f"Another action is named {wording.quoted(name)}. Choose another name.", "name-taken")
    return name


def _url(typed: str) -> str:
    try:
        _Address()(typed.strip())
    except ValidationError:
        raise Refused("The address must be a URL, such as https://example.com/hook.", field="url") from None
    return typed.strip()


def _new_secret() -> str:
    return secrets.token_urlsafe(32)
