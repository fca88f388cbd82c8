"""These need a GPU, and skip without one even in CI."""

import pytest
import torch

from engine import training
from engine.bundle import Bundle
from engine.options import TrainingOptions
from tests.engine.authoring import SHOP, interrupt_training

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="There is no GPU")
CUDA = TrainingOptions(device="cuda")


def checksums(manifest):
    return {name: part["checksum"] for name, part in manifest["parts"].items()}


def test_a_bundle_trained_on_a_gpu_serves_on_the_cpu(tmp_path):
    training.train(SHOP, tmp_path / "out", options=CUDA)

    served = Bundle.load(tmp_path / "out")
    parse = served.parser.parse("track order Z5")
    assert (parse.intent, [slot.value for slot in parse.slots]) == ("track", ["Z5"])
    reply = served.replies.say("track", {"order": "Z5"})
    assert (reply.text, reply.origin) == ("Order Z5 is on the tracking page.", "generated")


@pytest.mark.parametrize("part", ["parser", "generator"])
def test_a_run_resumed_on_a_gpu_ends_where_an_unbroken_one_would(tmp_path, monkeypatch, part):
    unbroken = training.train(SHOP, tmp_path / "unbroken", options=CUDA, only=part)
    settings = {"options": CUDA, "only": part, "checkpoints": tmp_path / "checkpoints"}

    interrupt_training(tmp_path / "out", monkeypatch, **settings)

    assert checksums(training.train(SHOP, tmp_path / "out", **settings)) == checksums(unbroken)
