import pytest
from scipy.stats import binom

from engine.testing import chance


@pytest.mark.parametrize(("more", "fewer"), [(0, 0), (5, 0), (3, 9), (40, 22), (50_300, 49_700)])
def test_the_chance_is_the_binomial_tail(more, fewer):
    assert chance.of(more, fewer) == pytest.approx(binom.sf(more - 1, more + fewer, 0.5))


@pytest.mark.parametrize(
    ("fixed", "broke", "verdict"),
    [(0, 0, "unclear"), (5, 0, "unclear"), (6, 0, "better"), (0, 6, "worse"), (102, 98, "unclear")],
)
def test_a_verdict_takes_more_than_luck(fixed, broke, verdict):
    assert chance.verdict(fixed, broke) == verdict


def test_one_of_many_takes_more_still():
    assert [chance.verdict(fixed, 0, among=77) for fixed in (11, 12)] == ["unclear", "better"]
