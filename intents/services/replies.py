from typing import Any

from engine import limits
from engine.text import placeholders
from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Intent, Reply
from intents.services import intents, wording


def add(intent: Intent, *, text: str, by: Visitor) -> Reply:
    reply = Reply(intent=intent, text=_checked(text))
    summary = f"Added the reply {wording.quoted(reply.text)} to {intent}"
    with history.record(intent.domain, by=by, summary=summary) as change:
        if intent.replies.filter(text=reply.text, conditions=[], previous_intent=None, outcome=None).exists():
            raise Conflict("This intent already has that reply. Word it another way.", "repeated")
        change.save(reply)
    return reply


def reword(reply: Reply, *, text: str, by: Visitor) -> Change | None:
    summary = f"Reworded the reply {wording.quoted(reply.text)}"
    reply.text = _checked(text)
    said = placeholders.names(reply.text)
    reply.samples = [[name, value] for name, value in reply.samples if name in said]
    return history.save(reply.domain, reply, by=by, summary=summary)


def update(reply: Reply, *, by: Visitor, **fields: Any) -> Change | None:
    """Anything but its text: when it is said, its buttons and its sample values."""
    summary = f"Changed the reply {wording.quoted(reply.text)}"
    for field, value in fields.items():
        setattr(reply, field, value)
    with history.record(reply.domain, by=by, summary=summary) as change:
        intents.require(reply.domain, [fields.get("previous_intent")])
        change.save(reply)
    return change.entry


def delete(reply: Reply, *, by: Visitor) -> Change | None:
    summary = f"Deleted the reply {wording.quoted(reply.text)}"
    return history.delete(reply.domain, reply, by=by, summary=summary)


def _checked(text: str) -> str:
    # Browsers send a form's line breaks as CRLF.
    return wording.checked(
        text.replace("\r\n", "\n"), what="A reply", limit=limits.REPLY_CHARACTERS, field="text"
    )
