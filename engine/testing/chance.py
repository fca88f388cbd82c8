"""Whether a difference between two models on the same cases is more than luck: the exact sign test."""

from math import exp, lgamma, log
from typing import Literal

CHANCE = 0.05

Verdict = Literal["better", "worse", "unclear"]


def of(more: int, fewer: int) -> float:
    """How likely a fair coin is to fall on one given side at least this often."""
    tosses = more + fewer
    each = lgamma(tosses + 1) - tosses * log(2)
    return sum(exp(each - lgamma(n + 1) - lgamma(tosses - n + 1)) for n in range(fewer + 1))


def verdict(fixed: int, broke: int, *, among: int = 1) -> Verdict:
    """`among`: how many such questions are asked at once, any of which could be lucky."""
    if 2 * among * of(max(fixed, broke), min(fixed, broke)) >= CHANCE:
        return "unclear"
    return "better" if fixed > broke else "worse"
