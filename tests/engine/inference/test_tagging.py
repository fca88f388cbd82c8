from itertools import pairwise, product

import numpy as np
import pytest

from engine.inference import tagging


@pytest.mark.parametrize("seed", range(10))
def test_viterbi_finds_the_best_valid_tags(seed):
    rng = np.random.default_rng(seed)
    scores, transitions = rng.normal(size=(4, 5)), rng.normal(size=(5, 5)) + tagging.grammar(5)

    def total(tags):
        return scores[range(4), tags].sum() + sum(transitions[a, b] for a, b in pairwise([0, *tags, 0]))

    assert tagging.viterbi(scores, transitions) == list(max(product(range(5), repeat=4), key=total))


def test_two_values_of_one_slot_stay_apart():
    assert list(tagging.values([1, 2, 1, 0, 3, 4])) == [(0, 0, 1), (0, 2, 2), (1, 4, 5)]
