"""Hand a conversation over to a person."""

from collections.abc import Callable

from engine.actions.base import Action, Conversation
from engine.corpus import Slot
from engine.results import Json


def hand_over(send: Callable[[Json], object], *, timeout_seconds: float = 10.0) -> Action:
    """`send` gets the contact details and the transcript: a function that e-mails them, or `Webhook.post`."""

    def call(conversation: Conversation) -> None:
        transcript = [{"speaker": speaker, "text": text} for speaker, text in conversation.transcript]
        send({**conversation.to_json(), "transcript": transcript})

    return Action(
        call, asks=(Slot("email", "email", required=True, remember=True),), timeout_seconds=timeout_seconds
    )
