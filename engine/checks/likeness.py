"""Utterances and intents so alike that the bot will mix them up."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from engine.checks.finding import Flaw, all_utterances, check, home, quote, twin
from engine.checks.utterances import ENOUGH_UTTERANCES
from engine.corpus import Corpus, Intent, Utterance, base_language
from engine.text import tokens

Words = tuple[str, ...]

# Words that never change what is asked for. In other languages, the corpus alone shows which do not.
_FILLERS = {"en": frozenset({"a", "an", "the", "please", "pls", "plz", "kindly", "just"})}
_NEGATIONS = {"en": frozenset({"no", "not", "never", "dont"})}
_SHORTEST = 3  # words; in a shorter text, any one more is a real difference
_LONGEST = 60
_TYPO_LETTERS = range(6, 25)  # shorter words are often one letter from another real word

_ALIKE = 0.9  # two halves of one intent score about 1
_SAMPLE = 200  # utterances of each intent
_KEY_TERMS = 5  # intents are compared if they share one of their weightiest terms
_RIVALS = 12  # for each such term


def _words(text: str) -> list[str]:
    gist = tokens.gist(text)
    return gist.split() if gist.isascii() else tokens.split(gist)


class _Said(NamedTuple):
    intent: str | None
    field: str
    utterance: Utterance
    words: Words


@check("near-duplicate", "warning")
def near_duplicate(corpus: Corpus) -> Iterator[Flaw]:
    """Equal but for fillers, typing slips, and one word that both intents use about as often."""
    said = plain_wordings(corpus)
    only_after = {intent.name: intent.only_after for intent in corpus.intents}
    negations = _NEGATIONS.get(base_language(corpus.language), frozenset())
    sizes = Counter(one.intent for one in said)
    uses: dict[str | None, Counter[str]] = defaultdict(Counter)
    first: dict[tuple[object, Words], _Said] = {}

    def context(one: _Said) -> object:
        return one.utterance.previous_intent or only_after.get(one.intent or "") or None

    def tells_apart(word: str, own: str | None, other: str | None) -> bool:
        return word in negations or uses[other][word] / sizes[other] <= uses[own][word] / sizes[own] / 2

    def original(one: _Said) -> _Said | None:
        after, words = context(one), one.words
        same = first[after, words]
        if same.intent != one.intent:
            # Exact repeats are conflicts, which have a check of their own.
            return None if _words(same.utterance.text) == _words(one.utterance.text) else same
        if same is one and _SHORTEST < len(words) <= _LONGEST:
            for place, word in enumerate(words):
                other = first.get((after, words[:place] + words[place + 1 :]))
                if other and other.intent != one.intent and not tells_apart(word, one.intent, other.intent):
                    return other
        return None

    for one in said:
        uses[one.intent].update(set(one.words))
        first.setdefault((context(one), one.words), one)
    for one in said:
        if other := original(one):
            yield Flaw(
                one.intent,
                one.field,
                f"{quote(one.utterance.text)} in {home(one.intent)} is nearly the same as "
                f"{quote(other.utterance.text)} in {home(other.intent)}.",
                "Keep them in one place, or add words that tell them apart.",
                one.utterance.text,
                twin(other.intent, other.utterance),
            )


def plain_wordings(corpus: Corpus) -> list[_Said]:
    """Each utterance's words, without fillers and typing slips."""
    fillers = _FILLERS.get(base_language(corpus.language), frozenset())
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}  # one string for each word, however often it is used
    typed = []
    for intent, field, utterance in all_utterances(corpus):
        words = [spelling.setdefault(word, word) for word in _words(utterance.text) if word not in fillers]
        counts.update(words)
        typed.append((intent, field, utterance, words))
    spelling |= _slips(counts)
    return [
        _Said(intent, field, utterance, tuple(map(spelling.__getitem__, words)))
        for intent, field, utterance, words in typed
        if words
    ]


def _slips(counts: Counter[str]) -> dict[str, str]:
    """Maps a word that is used once to a commoner one with a letter more, less, changed or swapped."""

    def variants(word: str) -> list[str]:
        # The ends stay: "block" is no slip for "lock", nor "blocked" for "blocker".
        return [word, *(word[:place] + word[place + 1 :] for place in range(1, len(word)))]

    words = [word for word in counts if len(word) in _TYPO_LETTERS and word.isalpha()]
    known = {variant: word for word in words if counts[word] > 1 for variant in variants(word)}
    return {
        word: known[variant]
        for word in words
        if counts[word] == 1
        for variant in variants(word)
        if variant in known
    }


class _Profile(NamedTuple):
    intent: Intent
    mean: dict[str, float]  # of its utterances, as vectors of length 1
    cohesion: float  # how alike two different utterances of it are, on average
    shares: dict[str, float]  # of its utterances that have each term


@check("similar-intents", "warning")
def similar_intents(corpus: Corpus) -> Iterator[Flaw]:
    """Utterances of the two resemble each other about as much as each intent's own do."""
    profiles = _profiles(corpus.intents)
    by_term = defaultdict(list)
    for number, profile in enumerate(profiles):
        for term in heapq.nlargest(_KEY_TERMS, profile.mean, key=profile.mean.__getitem__):
            by_term[term].append((profile.mean[term], number))
    pairs = {
        pair
        for rivals in by_term.values()
        for pair in combinations(sorted(number for _, number in heapq.nlargest(_RIVALS, rivals)), 2)
    }
    reported = set()
    for earlier, later in sorted(pairs):
        other, one = profiles[earlier], profiles[later]
        if later not in reported and _alike(one, other):
            reported.add(later)
            yield Flaw(
                one.intent.name,
                "utterances",
                f"{quote(one.intent.name)} and {quote(other.intent.name)} have much the same utterances.",
                "Merge them and let a slot hold the difference, or add utterances that tell them apart.",
                details=(("other_intent", other.intent.name),),
            )


def _profiles(intents: Sequence[Intent]) -> list[_Profile]:
    samples = []
    for intent in intents:
        free = [one for one in intent.utterances if one.previous_intent is None]
        spread = free[:: math.ceil(len(free) / _SAMPLE) or 1]
        wordings = dict.fromkeys(tuple(_words(one.text)) for one in spread)
        terms = [dict.fromkeys([*words, *map(" ".join, pairwise(words))]) for words in wordings if words]
        if len(terms) >= ENOUGH_UTTERANCES:
            counts = Counter(term for own in terms for term in own)
            samples.append((intent, terms, {term: count / len(terms) for term, count in counts.items()}))
    spread_over: dict[str, float] = defaultdict(float)
    for _, _, shares in samples:
        for term, share in shares.items():
            spread_over[term] += share
    rarity = {term: math.log(1 + len(samples) / max(total, 1)) for term, total in spread_over.items()}

    profiles = []
    for intent, terms, shares in samples:
        count, mean = len(terms), dict.fromkeys(shares, 0.0)
        for own in terms:
            length = math.hypot(*map(rarity.__getitem__, own)) * count
            for term in own:
                mean[term] += rarity[term] / length
        # Each utterance's likeness to itself is taken out, so that a small intent scores as a large one.
        cohesion = (count * math.hypot(*mean.values()) ** 2 - 1) / (count - 1)
        profiles.append(_Profile(intent, mean, cohesion, shares))
    return profiles


def _alike(one: _Profile, other: _Profile) -> bool:
    if set(one.intent.only_after) != set(other.intent.only_after):
        return False
    across = sum(one.mean[term] * other.mean[term] for term in one.mean.keys() & other.mean.keys())
    return across > _ALIKE * max(one.cohesion, other.cohesion) and not (
        _has_own_term(one, other) or _has_own_term(other, one)
    )


def _has_own_term(one: _Profile, other: _Profile) -> bool:
    """As "on" and "off" are, in two intents that share all of their other words."""
    return any(share >= 0.6 and other.shares.get(term, 0) < share / 10 for term, share in one.shares.items())
