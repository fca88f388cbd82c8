"""An n-gram model of each topic's wordings, interpolated by Witten and Bell's rule down to all topics'."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import exp, log

END = ""  # also stands before the first word
_UNKNOWN = 1e-5  # the probability of a word before anything is known

_History = tuple[Hashable, ...]


class Ngrams:
    def __init__(self, order: int) -> None:
        self._order = order
        self._next: dict[_History, Counter[str]] = defaultdict(Counter)
        self._totals: Counter[_History] = Counter()

    def count(self, topic: Hashable, words: Sequence[str], step: int = 1) -> None:
        """A negative step forgets a wording."""
        for word, histories in self._steps(topic, words):
            for history in histories:
                following = self._next[history]
                following[word] += step
                self._totals[history] += step
                if not following[word]:
                    following.pop(word)

    def perplexity(self, topic: Hashable, words: Sequence[str]) -> float:
        surprise = 0.0
        for word, histories in self._steps(topic, words):
            chance = _UNKNOWN
            for history in histories:
                if total := self._totals[history]:
                    following = self._next[history]
                    chance = (following[word] + len(following) * chance) / (total + len(following))
            surprise -= log(chance)
        return exp(surprise / (len(words) + 1))

    def sample(self, topic: Hashable, longest: int, rng: random.Random) -> tuple[str, ...]:
        """From the topic's own words only. It must have some."""
        said: list[str] = []
        while len(said) < longest:
            for history in reversed(self._histories(topic, said)[1:]):
                following, total = self._next[history], self._totals[history]
                if total and rng.random() * (total + len(following)) < total:
                    break
            (word,) = rng.choices(list(following), list(following.values()))
            if word == END:
                break
            said.append(word)
        return tuple(said)

    def _steps(self, topic: Hashable, words: Sequence[str]) -> Iterator[tuple[str, list[_History]]]:
        for place, word in enumerate([*words, END]):
            yield word, self._histories(topic, words[max(0, place - self._order) : place])

    def _histories(self, topic: Hashable, before: Sequence[str]) -> list[_History]:
        """From the broadest to the narrowest."""
        padded = (END,) * self._order + tuple(before[-self._order :])
        return [(), (topic,), *((topic, *padded[-size:]) for size in range(1, self._order))]
