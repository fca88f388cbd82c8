"""Sets the SC-LSTM beside two simpler ways to word a reply, on wordings that none of them has seen."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import exp, log
from statistics import mean, stdev
from typing import NamedTuple

from engine.corpus import Corpus, Intent, Reply
from engine.evaluation import cases, folds, likelihood, replies
from engine.evaluation.ngrams import Ngrams
from engine.evaluation.scores import FEWEST_IN_ALL, percent
from engine.inference import wordings
from engine.inference.replies import Replies
from engine.options import TrainingOptions
from engine.results import Json
from engine.text import placeholders, tokens
from engine.training.run import Report

MOST_ASKED = 300  # on each split
_TRIES = 20  # of the trigram generator

# From an intent and a wording, of which only its slots and conditions may be used, to another wording.
Speaker = Callable[[Intent, Reply], str]


class ReplySplit(NamedTuple):
    intents: list[Intent]  # to learn from
    held_out: list[tuple[Intent, list[Reply]]]  # wordings that all answer one request


def sc_lstm(intents: Sequence[Intent], options: TrainingOptions) -> Speaker:
    voice = Replies(Corpus("", tuple(intents)), replies.trained(intents, options, lambda done: None))

    def speak(intent: Intent, like: Reply) -> str:
        blanks = {name: f"{{{name}}}" for name in placeholders.names(like.text)}
        wording = replies.request_for(intent, replace(like, samples=()), blanks).put_to(voice)
        return wording.text if wording else ""

    return speak


def trigram(intents: Sequence[Intent], options: TrainingOptions) -> Speaker:
    """Samples wordings, and keeps the likeliest of those nearest to the slots (Oh and Rudnicky, 2000)."""
    model, rng, topics = Ngrams(3), random.Random(options.seed), set()
    for intent in intents:
        for wording in wordings.of_intent(intent):
            for topic in (intent.name, (intent.name, wordings.circumstances(wording.reply))):
                model.count(topic, wording.tokens, wording.reply.count)
                topics.add(topic)

    def speak(intent: Intent, like: Reply) -> str:
        exact, wanted = (intent.name, wordings.circumstances(like)), _slots(like.text)
        topic = exact if exact in topics else intent.name
        if topic not in topics:
            return ""

        def faults(said: tuple[str, ...]) -> tuple[int, float]:
            slots = _slots(wordings.join(said))
            return ((slots - wanted) + (wanted - slots)).total(), model.perplexity(topic, said)

        return wordings.join(
            min((model.sample(topic, wordings.LONGEST, rng) for _ in range(_TRIES)), key=faults)
        )

    return speak


def ranked(intents: Sequence[Intent], options: TrainingOptions) -> Speaker:
    """The request is the query, and each authored wording is a text of what it says and needs."""

    def terms(reply: Reply) -> list[str]:
        return ["reply", *placeholders.names(reply.text), *map(repr, reply.conditions), *_context(reply)]

    rankers = {i.name: likelihood.query_likelihood([terms(reply) for reply in i.replies]) for i in intents}
    return lambda intent, like: intent.replies[int(rankers[intent.name](terms(like)).argmax())].text


def splits(corpus: Corpus, count: int, seed: int) -> list[ReplySplit]:
    """None at all, unless enough intents have several wordings to generate from."""
    found = [
        (i.name, r) for i in corpus.intents if wordings.can_learn(i) for r in i.replies if r.text.strip()
    ]
    groups = [(name, tokens.gist(reply.text)) for name, reply in found]
    dealt = folds.deal([name for name, _ in found], groups, count, seed)
    if sum(fold != folds.ALWAYS_TRAINED for fold in dealt) < FEWEST_IN_ALL:
        return []

    def split(fold: int) -> ReplySplit:
        kept: dict[str, list[Reply]] = defaultdict(list)
        held: dict[tuple[str, object, object], list[Reply]] = defaultdict(list)
        for (name, reply), own in zip(found, dealt, strict=True):
            request = name, frozenset(_slots(reply.text)), wordings.circumstances(reply)
            (held[request] if own == fold else kept[name]).append(reply)
        intents = {i.name: replace(i, utterances=(), replies=tuple(kept[i.name])) for i in corpus.intents}
        asked = [(intents[name], alike) for (name, _, _), alike in held.items()]
        return ReplySplit([i for i in intents.values() if i.replies], asked[:: len(asked) // MOST_ASKED + 1])

    return [split(fold) for fold in sorted(set(dealt) - {folds.ALWAYS_TRAINED})]


def trial(split: ReplySplit, options: TrainingOptions, report: Report) -> dict[str, Json]:
    from engine.training.generator import part  # noqa: F401  before the clock starts

    results = {}
    for name, model in {"sc_lstm": sc_lstm, "trigram": trigram, "ranked": ranked}.items():
        started = time.process_time()
        speak = model(split.intents, options)
        seconds = time.process_time() - started
        said = [(speak(intent, alike[0]), alike) for intent, alike in split.held_out]
        results[name] = {
            "pairs": [(text, [reply.text for reply in alike]) for text, alike in said],
            "faithful": sum(bool(text) and _slots(text) == _slots(alike[0].text) for text, alike in said),
            "seconds": seconds,
        }
    return results


def summary(trials: Sequence[dict[str, Json]]) -> Json:
    def of(own: Sequence[Json]) -> Json:
        pairs = [pair for one in own for pair in one["pairs"]]
        return {
            "bleu": bleu(pairs),
            "spread": round(stdev(bleu(one["pairs"]) for one in own), 2) if len(own) > 1 else None,
            "faithful": percent(sum(one["faithful"] for one in own), len(pairs)),
            "train_seconds": round(mean(one["seconds"] for one in own), 2),
        }

    return {name: of([one[name] for one in trials]) for name in trials[0]} if trials else {}


def bleu(pairs: Sequence[tuple[str, Sequence[str]]]) -> float:
    """Corpus BLEU of texts against their references, with add-one smoothing above single words."""
    matched, possible, wanted_length = [0, 1, 1, 1], [0, 1, 1, 1], 0
    for text, references in pairs:
        said, others = cases.words(text), [cases.words(one) for one in references]
        wanted_length += min((abs(len(one) - len(said)), len(one)) for one in others)[1]
        for order in range(4):
            allowed: Counter[tuple[str, ...]] = Counter()
            for one in others:
                allowed |= _ngrams(one, order + 1)
            own = _ngrams(said, order + 1)
            matched[order] += (own & allowed).total()
            possible[order] += own.total()
    if not matched[0]:
        return 0.0
    precision = mean(log(part / whole) for part, whole in zip(matched, possible, strict=True))
    return percent(exp(precision + min(0, 1 - wanted_length / possible[0])), 1)


def _ngrams(words: Sequence[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[start : start + size]) for start in range(len(words) - size + 1))


def _slots(wording: str) -> Counter[str]:
    return Counter(placeholders.names(wording))


def _context(reply: Reply) -> list[str]:
    return [
        f"{kind} {value}"
        for kind, value in (("after", reply.previous_intent), ("on", reply.outcome))
        if value
    ]
