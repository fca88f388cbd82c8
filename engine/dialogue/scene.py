"""All that one turn has to go on."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from engine.dialogue import state as states
from engine.dialogue.message import Message

if TYPE_CHECKING:
    from engine.bot import Bot
    from engine.corpus import Intent
    from engine.inference.runtime import Array
    from engine.results import Json, Kind, Origin, Parse, Passage, Resolved, SlotValue

# Confidences. A sure parse outweighs most other signs, and one that is not likely gives way to them.
SURE, LIKELY = 0.9, 0.6


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that the bot says. A turn has one or more."""

    text: str
    kind: Kind
    intent: str | None = None
    slots: dict[str, Resolved] = field(default_factory=dict)
    passages: tuple[Passage, ...] = ()
    buttons: tuple[str, ...] = ()
    origin: Origin | None = None
    resumed: bool = False  # a question from before, asked again after something else was dealt with


class Scene:
    def __init__(self, bot: Bot, stored: Json | None, text: str) -> None:
        self.bot = bot
        self.knowledge = bot.knowledge
        self.phrases = bot.phrases
        self.state = states.load(
            stored, lambda name: self.intent(name) if name in bot.knowledge.intents else None
        )
        self.message = Message(text)
        self.steps: list[Step] = []
        self._barred = [
            intent.name
            for intent in bot.knowledge.restricted
            if self.state.previous_intent not in intent.only_after
        ]
        self._parses: dict[str, Parse] = {}
        self._encoded: dict[str, list[Array]] = defaultdict(list)
        self._tags: dict[tuple[str, str], tuple[SlotValue, ...]] = {}

    def intent(self, name: str) -> Intent:
        """With the slots that its action asks for, such as contact details."""
        intent = self.knowledge.intents[name]
        action = self.bot.action(intent.action) if intent.action else None
        if action is None or not action.asks or any(slot.required for slot in intent.slots):
            return intent
        asked = {slot.name for slot in action.asks}
        return replace(
            intent, slots=(*(slot for slot in intent.slots if slot.name not in asked), *action.asks)
        )

    def parse(self, text: str) -> Parse | None:
        """Among the intents that are allowed here. None if the bot has no parser."""
        if not self.bot.has_parser:
            return None
        if text not in self._parses:
            self._parses[text] = self.bot.parse(text, without=self._barred, encoded=self._encoded[text])
        return self._parses[text]

    def request(self, message: Message) -> Parse | None:
        """Its parse, if that is in scope."""
        parse = self.parse(message.text)
        return parse if parse and parse.in_scope else None

    def is_sure(self, message: Message) -> bool:
        parse = self.request(message)
        return parse is not None and parse.confidence >= SURE

    def allows(self, intent: str) -> bool:
        return intent not in self._barred

    def tag(self, text: str, intent: Intent) -> tuple[SlotValue, ...]:
        """The text's values, read as a request for this intent."""
        if not self.knowledge.intents[intent.name].slots:
            return ()
        parse = self._parses.get(text)
        if parse and parse.intent == intent.name:
            return parse.slots
        if (text, intent.name) not in self._tags:
            parse = self.bot.parse(text, intent=intent.name, encoded=self._encoded[text])
            self._tags[text, intent.name] = parse.slots
        return self._tags[text, intent.name]

    def say(self, key: str, kind: Kind, intent: str | None = None) -> None:
        self.steps.append(Step(self.phrases.say(key), kind, intent))
