"""An author's own slot type: a list with synonyms, a pattern, or both."""

import logging
from datetime import date
from itertools import groupby
from operator import itemgetter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.corpus import SlotType
from engine.results import Resolved
from engine.text import tokens
from engine.values import patterns
from engine.values.base import Found, ValueType, overlap

_SHORTEST_FOUND_MISSPELT = 7
_log = logging.getLogger(__name__)


class Custom(ValueType):
    def __init__(self, declared: SlotType) -> None:
        self._declared = declared
        self._pattern = patterns.compiled(declared.pattern)  # the checks report one that is invalid
        # Only a list without a pattern can be open.
        self.open = not (declared.closed or declared.pattern)
        self.distinct = not self.open
        if declared.closed and not declared.pattern:
            self.choices = tuple(value.name for value in declared.values)
        self._names = {_key(said): value.name for value in declared.values for said in value.synonyms}
        self._names |= {_key(value.name): value.name for value in declared.values}
        self._names.pop("", None)
        self._keys = list(self._names)
        self._by_initial = {
            initial: list(keys) for initial, keys in groupby(sorted(self._keys), itemgetter(0))
        }
        # Every key's first words, so that a search stops as soon as it leaves them.
        self._beginnings = {key[:at] for key in self._keys for at, mark in enumerate(key) if mark == " "}

    def find(self, text: str, today: date) -> list[Found]:
        listed = self._listed(text) if self._names else []
        matched = [match for match in self._matched(text) if not any(overlap(match, one) for one in listed)]
        return sorted(listed + matched)

    def resolve(self, text: str, today: date) -> Resolved | None:
        key = _key(text)
        # An open list allows less, since a near miss may be a value it lacks.
        allowed = (len(key) >= 6) if self.open else (len(key) >= 4) + (len(key) >= 8)
        if name := self._names.get(key) or self._misspelt(key, self._keys, allowed):
            return name
        return text if self.open else super().resolve(text, today)

    def example(self, today: date) -> str:
        return self._declared.values[0].name if self._declared.values else ""

    def _listed(self, text: str) -> list[Found]:
        words = [(start, end, _key(text[start:end])) for start, end in tokens.offsets(text)]
        words = [word for word in words if word[2]]
        found: list[Found] = []
        for first, (start, _, _) in enumerate(words):
            if found and start < found[-1].end:
                continue
            key, longest = "", None
            for at in range(first, len(words)):
                key = f"{key} {words[at][2]}".lstrip()
                if key in self._names:
                    longest = Found(start, words[at][1], self._names[key])
                if key not in self._beginnings:
                    break
            if longest is None and (name := self._nearly(words[first][2])):
                longest = Found(start, words[first][1], name)
            if longest:
                found.append(longest)
        return found

    def _nearly(self, word: str) -> str | None:
        """Amid other words, only a long one with a single slip is safely a value."""
        if len(word) < _SHORTEST_FOUND_MISSPELT or not self.choices:
            return None
        return self._misspelt(word, self._by_initial.get(word[0], []), allowed=1)

    def _matched(self, text: str) -> list[Found]:
        if self._pattern is None:
            return []
        try:
            matches = list(self._pattern.finditer(text, timeout=patterns.TIMEOUT_SECONDS))
        except TimeoutError:
            _log.warning(
                "The pattern of the slot type %r took too long, so it found nothing.", self._declared.name
            )
            return []
        return [Found(*match.span(), match[0]) for match in matches if match[0]]

    def _misspelt(self, key: str, keys: list[str], allowed: int) -> str | None:
        """Digits are never typos."""
        if not allowed or any(character.isdigit() for character in key):
            return None
        near = process.extract(key, keys, scorer=OSA.distance, score_cutoff=allowed, limit=10)
        names = {self._names[other] for other, distance, _ in near if distance == near[0][1]}
        return names.pop() if len(names) == 1 else None


def _key(text: str) -> str:
    """Equal whatever the case, accents and spacing. Of punctuation it keeps what tells "C++" from "C#"."""
    folded = tokens.fold(text)
    if folded.isascii() and folded.isalnum():
        return folded
    words = (word if word in "+#" else tokens.gist(word) for word in tokens.split(folded))
    return " ".join(word for word in words if word)
