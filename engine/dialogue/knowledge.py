"""What is worked out once for a bundle, on first use, and shared by all of its conversations."""

from __future__ import annotations

import weakref
from dataclasses import replace
from datetime import date
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from engine.corpus import Corpus, Intent, Slot
from engine.dialogue import phrases
from engine.dialogue.message import Message
from engine.dialogue.usage import Usage
from engine.results import Parse
from engine.values.likeness import Likeness
from engine.values.spans import reconcile
from engine.values.types import SlotTypes

if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.bundle import Bundle

_UTTERANCES_STUDIED = 300  # of an intent; each costs a parse
_KNOWN: weakref.WeakKeyDictionary[Bundle, Knowledge] = weakref.WeakKeyDictionary()


class Knowledge:
    def __init__(self, bundle: Bundle | None, language: str) -> None:
        # Only a proxy, so that a bundle that its host has dropped is freed.
        self._bundle: Bundle = weakref.proxy(bundle) if bundle else None  # type: ignore[assignment]
        corpus = bundle.corpus if bundle else Corpus("", language=language)
        self.language = corpus.language
        self.intents = {intent.name: intent for intent in corpus.intents}
        self.types = SlotTypes(corpus)
        self.restricted = [intent for intent in corpus.intents if intent.only_after]
        self._typed = {
            intent.name
            for intent in corpus.intents
            if not all(self.types.is_text(s.type) for s in intent.slots)
        }
        self._likeness: dict[str, Likeness] = {}
        self._usage: dict[str, Usage] = {}

    def resolved(self, text: str, parse: Parse, today: Callable[[], date]) -> Parse:
        """The parse with its intent's slot types applied."""
        if parse.intent not in self._typed:
            return parse
        intent = self.intents[parse.intent]

        def cue(start: int, end: int) -> str | None:
            return self.usage(intent).cue(Message(text), start, end)

        return replace(parse, slots=reconcile(text, parse.slots, intent.slots, self.types, today(), cue))

    def likeness(self, slot: Slot) -> Likeness:
        if slot.name not in self._likeness:
            self._likeness[slot.name] = Likeness(self._bundle.slot_examples.get(slot.name, ()))
        return self._likeness[slot.name]

    def usage(self, intent: Intent) -> Usage:
        if intent.name not in self._usage:
            texts = self._bundle.utterances(intent.name)
            texts = texts[:: len(texts) // _UTTERANCES_STUDIED + 1]
            parsed = list(zip(texts, self._bundle.parser.parse_many(texts), strict=True))
            self._usage[intent.name] = Usage(
                parsed, self.stems, cues_follow=phrases.cues_follow(self.language)
            )
        return self._usage[intent.name]

    @cached_property
    def knows_synonyms(self) -> bool:
        return self._bundle.encoder_of("parser") is not None

    def stems(self, message: Message) -> list[str]:
        """Of the words that carry meaning."""
        return [stem for word in message.words if (stem := self.stem(word))]

    def stems_of(self, *texts: str) -> set[str]:
        return set(self.stems(Message(" ".join(texts))))

    @cached_property
    def stem(self) -> Callable[[str], str]:
        """Empty for a word that carries no meaning of its own."""
        return _stemmer(self.language)


def of(bundle: Bundle | None, language: str) -> Knowledge:
    if bundle is None:
        return Knowledge(None, language)
    return _KNOWN.get(bundle) or _KNOWN.setdefault(bundle, Knowledge(bundle, language))


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from engine.retrieval.terms import Analyser

    analyser = Analyser(language)
    fillers = frozenset(Message(" ".join(phrases.fillers(language))).words)
    return lru_cache(maxsize=20_000)(lambda word: "" if word in fillers else "".join(analyser.stems(word)))
