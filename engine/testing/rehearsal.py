"""A bot that asks and confirms as the real one does, but whose actions only pretend."""

from dataclasses import replace

from engine.actions import Action, Conversation
from engine.bot import Bot
from engine.text import placeholders

UNKNOWN = "…"


class Rehearsal(Bot):
    def action(self, name: str) -> Action | None:
        real = super().action(name)
        return real and replace(real, function=self._succeed)

    def _succeed(self, conversation: Conversation) -> dict[str, str]:
        """Each result that the first reply to a success says, as its sample value."""
        intent = self.knowledge.intents[conversation.intent]
        slots = {slot.name for slot in intent.slots}
        results: dict[str, str] = {}
        for reply in reversed([reply for reply in intent.replies if reply.outcome != "failure"]):
            results |= dict.fromkeys(placeholders.names(reply.text), UNKNOWN)
            results |= dict(reply.samples) | dict(reply.conditions)
        return {name: value for name, value in results.items() if name not in slots}
