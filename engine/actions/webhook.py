"""An action that posts the slots to an address, signed, and says what comes back."""

import hmac
import json
import logging
import time
from collections.abc import Collection
from dataclasses import dataclass, field

from engine import addresses, limits
from engine.actions.base import Action, ActionError, Conversation
from engine.results import Json

SIGNATURE_HEADER = "X-Intent-Signature"
TIMESTAMP_HEADER = "X-Intent-Timestamp"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Webhook:
    url: str = field(repr=False)
    secret: str = field(repr=False)
    timeout_seconds: float = 5.0
    allowed_hosts: Collection[str] = ()

    def action(self) -> Action:
        def call(conversation: Conversation) -> Json:
            return self.post(conversation.to_json())

        return Action(call, timeout_seconds=self.timeout_seconds + 1)

    def post(self, body: Json) -> Json:
        """The answer's JSON object, if it has one. Any status but 2xx is a failure."""
        try:
            response = self.send(body)
        except addresses.AddressError as error:
            _log.error("A webhook failed: %s", error)  # for the operator: users are not told of hosts
            raise ActionError from (TimeoutError() if error.code == "timeout" else None)
        values = results(response.data)
        if not 200 <= response.status < 300:
            _log.warning("A webhook answered with status %d.", response.status)
            raise ActionError(values.get("reason") or "")
        return values

    def send(self, body: Json) -> addresses.Response:
        data, timestamp = json.dumps(body).encode(), str(int(time.time()))
        headers = {
            "Content-Type": "application/json",
            TIMESTAMP_HEADER: timestamp,
            SIGNATURE_HEADER: signature(self.secret, timestamp, data),
        }
        return addresses.request(
            "POST",
            self.url,
            data=data,
            headers=headers,
            max_bytes=limits.MB,
            timeout_seconds=self.timeout_seconds,
            allowed_hosts=self.allowed_hosts,
        )


def results(data: bytes) -> Json:
    """An answer that is not a JSON object has none."""
    try:
        answer = json.loads(data)
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}


def signature(secret: str, timestamp: str, body: bytes) -> str:
    """The timestamp is signed too, so that a receiver can refuse a replay."""
    return "sha256=" + hmac.digest(secret.encode(), timestamp.encode() + b"." + body, "sha256").hex()
