"""A multinomial Naive Bayes model of which words each intent uses."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from math import exp, log
from typing import NamedTuple

SMOOTHING = 0.1
SURE = 0.9
TELLING = 0.6  # of a word's use, per utterance, that one intent must account for


class Rival(NamedTuple):
    intent: Hashable
    word: str  # the one that speaks for it most


class Bayes:
    def __init__(self) -> None:
        self._uses: dict[str, Counter[Hashable]] = defaultdict(Counter)
        self._words: Counter[Hashable] = Counter()
        self._utterances: Counter[Hashable] = Counter()

    def count(self, intent: Hashable, words: Collection[str], step: int) -> None:
        """A step of 1 learns an utterance's different words, and -1 forgets them."""
        for word in words:
            uses = self._uses[word]
            uses[intent] += step
            if not uses[intent]:
                del uses[intent]
                if not uses:
                    del self._uses[word]
        self._words[intent] += step * len(words)
        self._utterances[intent] += step

    def uses(self, word: str, intent: Hashable) -> int:
        return self._uses[word][intent] if word in self._uses else 0

    def rival(self, words: Collection[str], own: Hashable) -> Rival | None:
        """Another intent that the words surely belong to. All intents count as equally likely."""
        known = [word for word in sorted(words) if word in self._uses]
        if not known or 2 * len(known) <= len(words):
            return None
        spread = SMOOTHING * len(self._uses)
        scores = {intent: -len(known) * log(total + spread) for intent, total in self._words.items() if total}
        for word in known:
            for intent, uses in self._uses[word].items():
                scores[intent] += log(1 + uses / SMOOTHING)
        best = max(scores, key=scores.__getitem__)
        if best == own or 1 / sum(exp(score - scores[best]) for score in scores.values()) < SURE:
            return None
        # "I want to" is likelier in some intents than in others, but belongs to none.
        share, word = max((self._share(word, best), word) for word in known)
        return Rival(best, word) if share >= TELLING else None

    def _share(self, word: str, intent: Hashable) -> float:
        if self.uses(word, intent) < 2:
            return 0
        rates = {other: uses / self._utterances[other] for other, uses in self._uses[word].items()}
        return rates[intent] / sum(rates.values())
