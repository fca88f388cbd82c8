"""A bot: a bundle, its documents and its actions, ready to talk."""

from __future__ import annotations

import time
from dataclasses import replace
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from engine import limits
from engine.bundle import Bundle
from engine.corpus import Behaviour
from engine.dialogue import knowledge, phrases
from engine.errors import BundleError, EngineError
from engine.inference.context import Context
from engine.inference.generator import BEAM
from engine.results import Answer, Json, Parse, Turn, Wording

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Mapping, Sequence

    from engine.actions import Action
    from engine.dialogue.nearest import Neighbour
    from engine.retrieval import Index


class Bot:
    """Cheap to make and safe to share between threads: a conversation lives in the state that it hands back.

    `index` and `behaviour` default to the bundle's own; without a bundle it only answers from documents.
    `actions` come on top of the registered ones. Under `workspaces` each conversation gets a folder for the
    file actions; the default is temporary. `today` pins the date, which is otherwise the time zone's.
    """

    def __init__(
        self,
        bundle: Bundle | None,
        *,
        index: Index | None = None,
        behaviour: Behaviour | None = None,
        actions: Mapping[str, Callable[..., Any]] | None = None,
        workspaces: Path | None = None,
        today: date | None = None,
    ) -> None:
        self._bundle = bundle
        self._index = index
        self._actions = actions or {}
        self._today = today
        self.behaviour = behaviour or (bundle.corpus.behaviour if bundle else Behaviour())
        self.workspaces = workspaces
        self.knowledge = knowledge.of(bundle, getattr(index, "language", "en"))
        self.has_parser = bundle is not None and bundle.has_parser

    @classmethod
    def load(cls, folder: Path | str, **options: Any) -> Bot:
        return cls(Bundle.load(Path(folder)), **options)

    @property
    def bundle(self) -> Bundle:
        if self._bundle is None:
            raise BundleError("This bot only has documents. Train a model first.", code="no-model")
        return self._bundle

    @property
    def index(self) -> Index | None:
        return self._bundle.index if self._index is None and self._bundle else self._index

    @property
    def threshold(self) -> float:
        """The confidence that an intent needs."""
        if self.behaviour.intent_threshold is not None:
            return self.behaviour.intent_threshold
        return self.bundle.parser.threshold if self.has_parser else 0.0

    @property
    def answer_threshold(self) -> float:
        """The score that a passage needs."""
        if self.behaviour.answer_threshold is not None:
            return self.behaviour.answer_threshold
        return self.index.threshold if self.index else 0.0

    @cached_property
    def phrases(self) -> phrases.Phrases:
        return phrases.of(self.knowledge.language, self.behaviour.phrases)

    def today(self) -> date:
        if self._today:
            return self._today
        try:
            return datetime.now(ZoneInfo(self.behaviour.time_zone)).date()
        except (KeyError, ValueError, OSError) as error:
            message = f"{self.behaviour.time_zone!r} is no time zone. Use a name such as Asia/Kolkata or UTC."
            raise EngineError(message, code="bad-time-zone") from error

    def parse(
        self,
        text: str,
        *,
        without: Collection[str] = (),
        intent: str | None = None,
        encoded: list[Any] | None = None,
    ) -> Parse:
        """The options are those of `Parser.parse`."""
        parse = self.bundle.parser.parse(_checked(text), without=without, intent=intent, encoded=encoded)
        return self._resolved(text, parse)

    def parse_many(self, texts: Sequence[str]) -> list[Parse]:
        return list(
            map(self._resolved, texts, self.bundle.parser.parse_many([_checked(text) for text in texts]))
        )

    def generate(
        self,
        intent: str,
        slots: Mapping[str, Any],
        previous_intent: str | None = None,
        temperature: float = 0.0,
        beam: int = BEAM,
        seed: int = 0,
    ) -> Wording:
        """A reply that says these values. No action is run."""
        from engine.actions.runner import said
        from engine.dialogue.asking import listed

        if intent not in self.knowledge.intents:
            from difflib import get_close_matches

            close = get_close_matches(intent, self.knowledge.intents, n=1)
            hint = f"Did you mean {close[0]!r}?" if close else "Use the name of one of its corpus's intents."
            raise EngineError(f"This bundle has no intent named {intent!r}. {hint}", code="unknown-intent")
        values = {name: said(value) for name, value in slots.items() if value is not None and value != ""}
        # Sampling starts with the second answer, so a temperature asks for a later one.
        turn = 1 + seed if temperature else 0
        wording = self.word(
            intent,
            values,
            context=Context(previous_intent),
            temperature=temperature,
            turn=turn,
            beam=beam,
            seed=seed,
        )
        return wording or Wording(f"{self.phrases.say('noted')} {listed(values)}".strip(), "authored")

    def ask(self, question: str) -> Answer:
        if (index := self.index) is None:
            raise BundleError(
                "This bundle has no documents. Train or index it with sources.", code="no-index"
            )
        return index.answer(_checked(question), threshold=self.behaviour.answer_threshold)

    def respond(self, state: Json | None, text: str, *, payloads: bool = False) -> Turn:
        """`state` is None to start a conversation, and then the last turn's.

        With `payloads`, a message such as `/book{"city": "Oslo"}` states its intent and values.
        """
        from engine.dialogue import report, turn
        from engine.dialogue.scene import Scene

        started = time.perf_counter()
        scene = Scene(self, state, _checked(text))
        previous_intent = scene.state.previous_intent
        scene.state.record("user", text)
        if payloads and text.lstrip().startswith("/"):
            from engine.dialogue.payloads import parse, take

            if take(scene):
                return replace(report.turn(scene, previous_intent, started), parse=parse(self, text))
        turn.take(scene)
        return report.turn(scene, previous_intent, started)

    def nearest(self, text: str, count: int = 3) -> list[Neighbour]:
        """The most similar utterances of the likeliest intents. Too slow to call on every turn."""
        from engine.dialogue.nearest import nearest

        intents = [guess.intent for guess in self.parse(text).ranking] if self.has_parser else []
        return nearest(self.bundle, text, intents, count, self.knowledge.stems_of) if intents else []

    def action(self, name: str) -> Action | None:
        from engine.actions import Action, registered

        function = self._actions.get(name) or registered().get(name)
        return function if function is None or isinstance(function, Action) else Action(function)

    def word(self, intent: str, values: Mapping[str, str], **options: Any) -> Wording | None:
        return self.bundle.replies.say(intent, values, **options)

    def _resolved(self, text: str, parse: Parse) -> Parse:
        if self.behaviour.intent_threshold is not None:
            parse = replace(parse, in_scope=0 < parse.confidence >= self.behaviour.intent_threshold)
        return self.knowledge.resolved(text, parse, self.today)


def _checked(text: str) -> str:
    if len(text) > limits.MESSAGE_CHARACTERS:
        message = f"The message has {len(text):,} characters; the limit is {limits.MESSAGE_CHARACTERS:,}."
        raise EngineError(message, code="too-long")
    return text
