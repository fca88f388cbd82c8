"""Shorthand for the small corpora that tests train on."""

import pytest

from engine import training
from engine.bundle import Bundle
from engine.corpus import Corpus, Intent, Reply, Slot
from engine.options import TrainingOptions
from engine.text import markup, placeholders

QUICK = TrainingOptions(epochs=2)


def intent(name, says=(), replies=(), required=(), **settings):
    utterances = tuple(map(markup.read, says))
    replies = tuple(Reply(reply) if isinstance(reply, str) else reply for reply in replies)
    names = [span.slot for utterance in utterances for span in utterance.spans]
    names += [slot for reply in replies for slot in placeholders.names(reply.text)]
    slots = tuple(Slot(slot, required=slot in required) for slot in dict.fromkeys(names))
    return Intent(name, slots=slots, utterances=utterances, replies=replies, **settings)


def corpus(*intents, **settings):
    return Corpus("test", intents, **settings)


def trained(folder, corpus, **settings):
    training.train(corpus, folder / "bundle", **settings)
    return Bundle.load(folder / "bundle")


def interrupt_training(out, monkeypatch, **settings):
    """Stops a training of SHOP at 70%, with a checkpoint from every round."""
    monkeypatch.setattr("engine.training.loop.CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr("engine.training.tracker._INTERVAL_SECONDS", 0)

    def interrupt(progress):
        if progress.fraction > 0.7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training.train(SHOP, out, report=interrupt, **settings)


SHOP = corpus(
    intent("greet", ["hello", "hi there", "good morning"], ["Hello!"], exact=True),
    intent(
        "track",
        ["track order [A17](order)", "where is [B22](order)", "has my parcel [C9](order) shipped"],
        ["Order {order} is on the tracking page."],
    ),
)
