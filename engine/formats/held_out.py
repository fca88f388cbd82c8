"""Files, sheets and rows that are named as a test set. Their utterances test the bot, and never train it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from engine.formats import archive

if TYPE_CHECKING:
    from engine.corpus import Utterance
    from engine.formats.builder import Builder
    from engine.formats.draft import Draft

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TRAIN = re.compile(r"\btrain(ing)?(set|data)?\b")
_TEST = re.compile(r"\b(test(s|ing)?|h[eo]ld ?out)(set|data)?\b")
# These have other meanings too, so they count only beside something that is named for training.
_VALIDATION = re.compile(r"\b(dev|val|valid|validat(e|ion)|eval|evaluation)(set|data)?\b")
_SPLIT_COLUMNS = ("split", "partition", "subset", "set")
_PLAINLY = re.compile(rf"(nlu )?{_TEST.pattern}( data| set| nlu)?")

# The intent and text of each training utterance that the importer has already. Only asked if need be.
Trained = Callable[[], Iterable[tuple[str | None, str]]]


class _Found(NamedTuple):
    draft: Draft | None
    utterance: Utterance
    where: str


def _words(name: str) -> str:
    return " ".join(_WORDS.findall(name)).lower()


def named(paths: Iterable[str]) -> set[str]:
    """Those of the paths that say "test". The innermost name that says either that or "train" decides."""
    inside = archive.without_parent(paths)
    names = {path: [_words(name) for name in reversed(inside[path].split("/"))] for path in inside}
    has_training = any(_TRAIN.search(name) for own in names.values() for name in own)

    def says_test(own: list[str]) -> bool:
        for name in own:
            is_test = bool(_TEST.search(name) or (has_training and _VALIDATION.search(name)))
            if is_test != bool(_TRAIN.search(name)):
                return is_test
        return False

    return {path for path, own in names.items() if says_test(own)}


def is_plainly_named(path: str) -> bool:
    """Enough for a file that comes by itself, which test-bot.csv is not."""
    return bool(_PLAINLY.fullmatch(_words(PurePosixPath(path).stem)))


def split_column(header: Iterable[str]) -> str | None:
    """The column or key that says which set each record is in."""
    return next((name for name in header if name.lower() in _SPLIT_COLUMNS), None)


class HeldOut:
    def __init__(self, trained: Trained | None) -> None:
        self._trained = trained
        self._parts: dict[str, str] = {}  # by the start of a record's place, its name in the receipt
        self._found: dict[str, list[_Found]] = defaultdict(list)

    def add(self, place: str, name: str = "") -> None:
        self._parts[place] = name or place

    def add_record(self, where: str, table: str, split: str) -> None:
        if _TEST.fullmatch(words := _words(split)) or _VALIDATION.fullmatch(words):
            self.add(where, f"{table}, the {split!r} records")

    def part(self, where: str) -> str | None:
        while self._parts and where:
            if name := self._parts.get(where):
                return name
            where = where.rpartition(", ")[0]
        return None

    def note(self, draft: Draft | None, utterance: Utterance, where: str) -> None:
        if name := self.part(where):
            self._found[name].append(_Found(draft, utterance, where))

    def settle(self, builder: Builder) -> None:
        """Once all is read. A test asks for what the rest teaches, so covid_test.csv may be just a topic."""
        if not self._found:
            return
        outcomes: dict[int, Utterance | None] = {
            id(found.utterance): None for part in self._found.values() for found in part
        }
        seen = {
            (_intent(draft), utterance.text.strip())
            for draft, utterances in builder.utterances()
            for utterance in utterances
            if id(utterance) not in outcomes
        }
        earlier = set(self._trained()) if self._trained else set()
        taught = {intent for intent, _ in (*seen, *earlier)}
        for name, part in self._found.items():
            asked = [intent in taught for found in part if (intent := _intent(found.draft))]
            repeats = sum((_intent(found.draft), found.utterance.text) in earlier for found in part)
            is_test = bool(taught) and 2 * sum(asked) >= len(asked) and 2 * repeats < len(part)
            kept = list(_new(part, seen, builder))
            outcomes |= {id(one): replace(one, test_only=True) if is_test else one for one in kept}
            if is_test and kept:
                builder.alter(name, _HELD.format(len(kept)))
            elif kept and is_plainly_named(name):
                builder.alter(name, _TRAINED)
        for _, utterances in builder.utterances():
            utterances[:] = filter(None, (outcomes.get(id(one), one) for one in utterances))


_HELD = (
    "It is named as a test set, so its utterances ({:,}) are test-only: they test the bot and never train "
    "it. To train on them, rename it before importing, or select them and choose “Use for training”."
)
_TRAINED = (
    "It is named as a test set, but is trained on: either most of its intents have no other utterances, or "
    "most of its utterances are trained on already."
)


def _intent(draft: Draft | None) -> str | None:
    return draft.settings.name if draft and not draft.is_fallback else None


def _new(part: list[_Found], seen: set[tuple[str | None, str]], builder: Builder) -> Iterator[Utterance]:
    for draft, utterance, where in part:
        if (key := (_intent(draft), utterance.text.strip())) in seen:
            builder.leave(where, "The intent has this utterance already.")
        else:
            seen.add(key)
            yield utterance
