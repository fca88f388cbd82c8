"""Whether the parser got better since an earlier evaluation, on the utterances that both of them tested."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from engine.evaluation import answers, scores
from engine.evaluation.answers import Answer
from engine.evaluation.cases import Split
from engine.results import Json
from engine.testing import chance


class _Pair(NamedTuple):
    group: str
    intent: str
    before: str
    after: str


def since(earlier: Sequence[Answer], now: Sequence[Answer], splits: Sequence[Split]) -> Json | None:
    """None if too few utterances are the same.

    What was added, moved, reworded or deleted takes no part: it would change the test, not only the bot.
    For the same reason, intents that were merged count as one in both.
    """
    groups = {
        answers.key(c): g for split in splits for c, g in zip(split.held_out, split.groups, strict=True)
    }
    heirs = answers.heirs(earlier, now)
    was = {(one.key, heirs.get(one.intent, one.intent)): heirs.get(one.guess, one.guess) for one in earlier}
    has = {(one.key, one.intent): one.guess for one in now}
    pairs = [
        _Pair(groups[key], intent, was[key, intent], guess)
        for (key, intent), guess in has.items()
        if (key, intent) in was
    ]
    if len(pairs) < scores.FEWEST_IN_ALL:
        return None
    touching = defaultdict(list)
    for pair in pairs:
        for name in {pair.intent, pair.before, pair.after}:
            touching[name].append(pair)
    sizes = Counter(pair.intent for pair in pairs)
    scored = [name for name, size in sizes.items() if size >= scores.FEWEST_OF_ONE]
    edited = {*heirs.values(), *(intent for _, intent in was.keys() ^ has.keys())} & sizes.keys()
    return {
        "all": _change(pairs, touching.keys()),
        "edited": _change(pairs, edited) | {"intents": len(edited)} if 0 < len(edited) < len(sizes) else None,
        # Of many intents that nobody touched, a few always move by luck.
        "per_intent": {
            name: _change(touching[name], {name}, among=1 if name in edited else len(scored))
            | {"edited": name in edited}
            for name in scored
        },
    }


def _change(pairs: Sequence[_Pair], intents: Container[str], *, among: int = 1) -> Json:
    """A mistake of `intents` is an utterance of theirs that is missed, or another's that they take."""

    def wrong(pair: _Pair, guess: str) -> bool:
        return guess != pair.intent and (pair.intent in intents or guess in intents)

    steps = [wrong(pair, pair.before) - wrong(pair, pair.after) for pair in pairs]
    # Near-duplicates stand or fall together, so each group is one piece of evidence.
    net: Counter[str] = Counter()
    for pair, step in zip(pairs, steps, strict=True):
        net[pair.group] += step
    return {
        "tested": sum(pair.intent in intents for pair in pairs),
        "before": _score(((pair.intent, pair.before) for pair in pairs), intents),
        "after": _score(((pair.intent, pair.after) for pair in pairs), intents),
        "fixed": steps.count(1),
        "broke": steps.count(-1),
        "verdict": chance.verdict(len(+net), len(-net), among=among),
    }


def _score(guesses: Iterable[tuple[str, str]], intents: Container[str]) -> float:
    """F1, which over all intents is the accuracy."""
    right = named = 0
    for intent, guess in guesses:
        right += intent == guess and intent in intents
        named += (intent in intents) + (guess in intents)
    return scores.percent(2 * right, named)
