"""An intent while it is being read, and the rules for its names and replies."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace

from engine import limits
from engine.corpus import TEXT, Intent, Reply, Slot, Utterance
from engine.text import placeholders

OUT_OF_SCOPE = "out_of_scope"  # the label that exports give such examples
_OUT_OF_SCOPE_NAMES = {OUT_OF_SCOPE, "none", "oos", "nlu_fallback", "noanswer", "amazon.fallbackintent"}
_NAME_WORDS, _NAME_CHARACTERS = 8, 60
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~¿¡？。，؟“”«»–—]+")


def means_out_of_scope(name: str) -> bool:
    return name.strip().lower().replace("-", "_").replace(" ", "_") in _OUT_OF_SCOPE_NAMES


def named_after(question: str, *, taken: Container[str]) -> str:
    """A free name for the intent of a question."""
    words = _WORD.findall(re.sub("['’]", "", question.lower()))
    name = stem = "_".join(words[:_NAME_WORDS])[:_NAME_CHARACTERS] or "question"
    number = 1
    while name in taken:
        name = f"{stem}_{(number := number + 1)}"
    return name


def identity(reply: Reply) -> tuple[object, ...]:
    """Equal for replies that merge into one with a count."""
    return reply.text, frozenset(reply.conditions), reply.previous_intent, reply.outcome, reply.buttons


def name_fault(name: str, *, is_slot: bool = False) -> str | None:
    """Why this cannot name an intent, a slot type or a slot, if it cannot."""
    if not name.strip():
        return "The name is empty."
    if len(name) > limits.NAME_CHARACTERS:
        return f"The name is longer than the limit of {limits.NAME_CHARACTERS} characters."
    if is_slot and ("{" in name or "}" in name or "\n" in name):
        return "The name has a brace or a line break, so no reply could use it."
    return None


@dataclass(slots=True)
class Draft:
    settings: Intent  # all but its slots, utterances and replies
    exact: bool | None = None  # None: yes, if it has replies and none says or depends on a slot
    slots: dict[str, Slot] = field(default_factory=dict)
    undeclared: frozenset[str] = frozenset()  # names to leave undeclared, such as an action's results
    utterances: list[Utterance] = field(default_factory=list)
    replies: dict[object, Reply] = field(default_factory=dict)
    said: set[str] = field(default_factory=set)
    has_templates: bool = False
    is_fallback: bool = False  # it will become out-of-scope examples and the fallback phrase
    is_foreign: bool = False  # its replies come from a tool in which code may have filled them

    @property
    def can_be_said(self) -> bool:
        return bool(self.utterances) or self.has_templates

    def describe(self, description: str) -> None:
        self.settings = replace(self.settings, description=description)

    def unfilled(self) -> list[str]:
        """Placeholders that no message would give a value."""
        names = {
            name: self.slots.get(name) for r in self.replies.values() for name in placeholders.names(r.text)
        }
        marked = {span.slot for utterance in self.utterances for span in utterance.spans} if names else set()
        return [
            f"{{{name}}}"
            for name, slot in names.items()
            if slot and name not in marked and slot.type == TEXT and not (slot.required or slot.remember)
        ]

    def finish(self, types: Container[str] | None) -> Intent:
        """Given the types that exist, a slot of any other becomes text."""
        replies = tuple(self.replies.values())
        exact = self.exact
        if exact is None:
            exact = bool(replies) and not any(placeholders.names(r.text) or r.conditions for r in replies)
        slots = tuple(
            s if types is None or s.type in types else replace(s, type=TEXT) for s in self.slots.values()
        )
        utterances = tuple(self.utterances)
        return replace(self.settings, slots=slots, utterances=utterances, replies=replies, exact=exact)
