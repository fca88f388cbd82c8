"""The built-in phrases of each language: what the bot says unprompted, and the words that it listens for."""

import re
import tomllib
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from engine.corpus import Pairs, base_language
from engine.dialogue.message import Message, WordList
from engine.text import placeholders

LANGUAGES = ("en", "es", "fr", "de", "pt", "hi", "zh")


class Phrases:
    def __init__(self, language: str, reworded: Pairs) -> None:
        shipped = _shipped(language)
        self._said = defaults(language)
        for key, wording in reworded:
            if key in self._said and wording.strip() and not problem(key, wording):
                self._said[key] = wording

        def listed(key: str, *more: str) -> WordList:
            return WordList([*re.split("[,，、\n]", self._said.get(key) or shipped["hear"][key]), *more])

        self.yes = listed("yes_words", self._said["yes"])  # a button must work whatever it is called
        self.no = listed("no_words", self._said["no"])
        self.cancel = listed("cancel_words")
        self.greeting = listed("greeting")
        self.leave = listed("leave")
        self.correct = listed("correct")  # "actually": a value changes
        self.retract = listed("retract")  # "I meant": the last value was wrong
        self.replace = listed("replace")  # "instead": a new request takes the old one's place
        self.refusal = listed("refusal")  # "not", "instead of": the value after it is the wrong one
        self.swap = listed("swap")  # "change": the value after it is the old one
        self.first, self.second = listed("first"), listed("second")
        self.negation = listed("negation")
        self.joins = listed("joins")
        self.question = listed("question")
        self.unsure = listed("unsure")
        self.unwilling = listed("unwilling")  # "don't want": with the request after it, a wish to stop
        self.forbid = listed("forbid")  # "don't": the request after it must not be carried out
        self.follow_up = listed("follow_up")  # "what about": the last question, with another subject
        self.please, self.thanks = listed("please"), listed("thanks")
        self.objection = listed("objection")  # "wrong": the last value must be asked for again
        self.wish = listed("wish")  # "I want to": a request follows
        self.aside = listed("aside")  # "you": what follows is about the bot, and no answer
        self.links = listed("links")  # the small words inside names
        self.articles = listed("articles")  # with a capital, the start of a name: "The Hague"
        self.vague = listed("vague")  # words that name no subject
        self._asks_anywhere: bool = shipped.get("asks_anywhere", False)

    def asks(self, message: Message) -> bool:
        """Whether its words, whatever its punctuation, make it a question."""
        return bool(self.question.find(message) if self._asks_anywhere else self.question.opening(message))

    def say(self, key: str, **values: str) -> str:
        return placeholders.fill(self._said[key], values)


@lru_cache(maxsize=256)
def of(language: str, reworded: Pairs = ()) -> Phrases:
    return Phrases(language, reworded)


def defaults(language: str) -> dict[str, str]:
    """Every phrase that `Behaviour.phrases` can reword, by key. Other languages get English."""
    shipped = _shipped(language)
    return {**shipped["say"], **shipped["editable"]}


def problem(key: str, wording: str) -> str | None:
    """Why a rewording cannot be used, if it cannot."""
    allowed = placeholders.names(defaults("en")[key])
    for name in placeholders.names(wording):
        if name not in allowed:
            offered = " and ".join(f"{{{name}}}" for name in allowed) or "no placeholder"
            return f"This phrase has no value for {{{name}}}. It can use {offered}."
    return None


def fillers(language: str) -> list[str]:
    """Words that wrap a value without being part of it."""
    return _shipped(language)["hear"]["filler"].split(", ")


def cues_follow(language: str) -> bool:
    return _shipped(language).get("cues_follow", False)


@cache
def _shipped(language: str) -> dict[str, Any]:
    code = base_language(language)
    file = resources.files(__package__) / "languages" / f"{code if code in LANGUAGES else 'en'}.toml"
    return tomllib.loads(file.read_text("utf-8"))
