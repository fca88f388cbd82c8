"""Utterances that deserve a second look: probably in the wrong intent, or unlike the rest of theirs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log
from statistics import median

from engine.evaluation import cases
from engine.evaluation.cases import Case, Outcome
from engine.evaluation.ngrams import Ngrams
from engine.results import Json

SURE = 0.7  # by how much another intent's confidence must exceed that of the utterance's own
ODD = 3.0  # standard deviations above the intent's usual log perplexity
FEWEST_FOR_ODD = 8  # utterances of an intent
MOST_ODD = 500
_DEVIATIONS_A_MAD = 1.4826
_LEAST_DEVIATION = 0.3  # where wordings hardly vary, a small difference is still no oddity


def mistakes(outcomes: Sequence[Outcome]) -> list[Json]:
    """Every wrong guess, the surest first, so that those that are `suspect` of a wrong label lead.

    An out-of-scope example is never suspect: the useful ones are written to resemble an intent.
    """
    wrong = [one for one in outcomes if not one.right]
    return [
        {
            "text": one.case.text,
            "intent": one.case.intent,
            "taken_for": one.guess,
            "confidence": one.confidence,
            "suspect": one.case.intent is not None and one.confidence - one.own_confidence >= SURE,
        }
        for one in sorted(wrong, key=lambda one: one.own_confidence - one.confidence)
    ]


def odd(found: Sequence[Case]) -> list[Json]:
    """By perplexity under a bigram model of the intent's other wordings; the oddest first."""
    wordings: dict[tuple[str, tuple[str, ...]], Case] = {}  # once each, or a repeat would vouch for its twin
    for case in found:
        if case.intent is not None:
            wordings.setdefault((case.intent, tuple(cases.words(case.frame))), case)
    model, sizes = Ngrams(2), Counter(intent for intent, _ in wordings)
    for intent, words in wordings:
        model.count(intent, words)
    by_intent = defaultdict(list)
    for (intent, words), case in wordings.items():
        if sizes[intent] >= FEWEST_FOR_ODD:
            model.count(intent, words, -1)
            by_intent[intent].append((model.perplexity(intent, words), case))
            model.count(intent, words)
    usual = {intent: median(perplexity for perplexity, _ in own) for intent, own in by_intent.items()}
    gaps = [(log(p / usual[intent]), p, case) for intent, own in by_intent.items() for p, case in own]
    if not gaps:
        return []
    deviation = max(_DEVIATIONS_A_MAD * median(abs(gap) for gap, _, _ in gaps), _LEAST_DEVIATION)
    oddest = sorted((one for one in gaps if one[0] >= ODD * deviation), key=lambda one: -one[0])
    return [
        {
            "text": case.text,
            "intent": case.intent,
            "perplexity": round(perplexity, 1),
            "usual_perplexity": round(usual[case.intent or ""], 1),
        }
        for _, perplexity, case in oddest[:MOST_ODD]
    ]
