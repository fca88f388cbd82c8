"""Fits the blend and the default threshold to utterances that neither model had seen.

Every estimate leans on a prior, so that a corpus with little to hold out gets sound values too.
"""

import numpy as np

from engine.inference.blend import Blend
from engine.inference.runtime import Array
from engine.results import Json

MOST_HELD_OUT = 1000
HELD_OUT_SHARE = 0.2
FEWEST_TO_SCORE = 30

NETWORK_SHARE = 0.18  # of the linear model's weight; its scores are several times as large
SHARPNESS, SHARPNESS_SPREAD = 4.0, 0.3  # the prior of the linear model's weight, log-normal
NONE, NONE_SPREAD = 1.75, 1.5  # the prior of the lead that "none of them" gets
# Real messages stray further than a corpus does, so "none of them" keeps this much probability even on these.
DOUBT = 0.025
THRESHOLD, THRESHOLD_WEIGHT = 0.45, 60  # the prior, and how many utterances it counts for


def hold_out(labels: Array, seed: int) -> Array:
    """The numbers, in order, of a like share of each intent's utterances. Tiny intents keep all of theirs."""
    rng = np.random.default_rng(seed)
    order = np.lexsort((rng.random(len(labels)), labels))
    sizes = np.bincount(labels)
    rank = np.arange(len(labels)) - (sizes.cumsum() - sizes)[labels[order]]
    candidates = order[rank < (sizes * HELD_OUT_SHARE).astype(int)[labels[order]]]
    return np.sort(rng.permutation(candidates)[:MOST_HELD_OUT])


def calibrate(network: Array, linear: Array, labels: Array) -> tuple[Blend, Json]:
    """The blend, and the held-out scores in percent, if there is enough to score."""
    sharpness, none = _most_probable(Blend(NETWORK_SHARE, 1, 0, THRESHOLD).scores(network, linear), labels)
    blend = Blend(NETWORK_SHARE * sharpness, sharpness, none, THRESHOLD)
    inside = labels < network.shape[1] - 1
    confidences = blend.confidences(network[inside], linear[inside])
    right = confidences.argmax(axis=1) == labels[inside]
    if not right.any():
        return blend, {}

    # The more often the parser is wrong, the more right answers are worth giving up to decline wrong ones.
    given_up = 0.01 + 0.35 * (1 - right.mean())
    own = np.clip(np.quantile(confidences.max(axis=1)[right], given_up), 0.25, 0.7)
    threshold = np.average([own, THRESHOLD], weights=[right.sum(), THRESHOLD_WEIGHT])
    blend = Blend(blend.network, blend.linear, none, round(float(threshold), 2))
    scores = {
        "held_out": len(right),
        "intent": round(100 * float(right.mean()), 1),
        "threshold": blend.threshold,
    }
    return blend, scores if len(right) >= FEWEST_TO_SCORE else {}


def _most_probable(scores: Array, labels: Array) -> tuple[float, float]:
    """Temperature scaling (Guo et al., 2017), then the lead of "none of them"; each by grid search."""
    inside = labels < scores.shape[1] - 1
    shifted = scores - scores[:, :-1].max(axis=1, keepdims=True)

    sharpnesses = np.geomspace(1.5, 10, 21)
    log_totals = np.array([np.log(np.exp(s * shifted[:, :-1]).sum(axis=1)) for s in sharpnesses.tolist()])
    costs = log_totals[:, inside].sum(axis=1) - sharpnesses * shifted[inside, labels[inside]].sum()
    best = np.argmin(costs + np.square(np.log(sharpnesses / SHARPNESS) / SHARPNESS_SPREAD) / 2)

    leads = np.linspace(-2, 7, 37)
    costs = np.logaddexp(log_totals[best], sharpnesses[best] * shifted[:, -1] + leads[:, None]).sum(axis=1)
    costs -= leads * (np.sum(~inside) + DOUBT * len(labels))
    lead = leads[np.argmin(costs + np.square((leads - NONE) / NONE_SPREAD) / 2)]
    return round(float(sharpnesses[best]), 3), float(lead)
