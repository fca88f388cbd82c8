import numpy as np
import pytest

from engine.training.parser import calibration


def held_out(intents, separation, count=1000):
    """Scores whose true posterior is the softmax of `separation` / 0.25² times them."""
    rng = np.random.default_rng(0)
    labels = rng.integers(intents, size=count)
    linear = rng.normal(-1, 0.25, (count, intents + 1))
    linear[np.arange(count), labels] += separation
    linear[:, -1] = -3
    return np.zeros_like(linear), linear, labels


@pytest.mark.parametrize("intents", [5, 500])
def test_confidence_matches_how_often_the_parser_is_right(intents):
    network, linear, labels = held_out(intents, separation=0.5)

    blend, _ = calibration.calibrate(network, linear, labels)

    confidences = blend.confidences(network, linear)
    assert confidences.max(axis=1).mean() == pytest.approx(
        (confidences.argmax(axis=1) == labels).mean(), abs=0.04
    )


def test_the_threshold_follows_the_corpus():
    muddled, clear = (calibration.calibrate(*held_out(50, separation))[0] for separation in (0.5, 1.5))

    assert muddled.threshold < clear.threshold


def test_with_nothing_held_out_the_priors_stand_and_no_score_is_claimed():
    blend, scores = calibration.calibrate(*held_out(5, 1.0, count=0))

    assert (blend.threshold, scores) == (calibration.THRESHOLD, {})


def test_tiny_intents_keep_all_their_utterances():
    labels = np.array([0] * 4 + [1] * 10 + [2] * 5)

    assert np.bincount(labels[calibration.hold_out(labels, seed=0)]).tolist() == [0, 2, 1]
