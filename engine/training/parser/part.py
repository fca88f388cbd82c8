"""Trains the parser's two models side by side, and writes them as one part of a bundle."""

from dataclasses import asdict

from engine.encoder import Encoder
from engine.inference import runtime
from engine.results import Json
from engine.training.inline import Inline
from engine.training.parser import calibration, dataset, hints, lexicon, meanings, memory
from engine.training.parser.examples import Examples
from engine.training.run import Report, Run
from engine.training.sideline import Sideline

_ENCODING_SHARE = 0.6  # of the progress


def train(
    examples: Examples,
    encoder: Encoder | None,
    run: Run,
    report: Report,
    beside: type[Sideline | Inline] = Sideline,
) -> Json:
    """Answers with the part's losses and scores. `beside` is where the linear model is fitted."""
    seed = run.options.seed
    with beside("engine.training.parser.linear") as other_core:
        data, texts = dataset.build(examples)
        words = lexicon.build(data, cap=run.options.vocabulary_cap, seed=seed)
        held_out = calibration.hold_out(data.labels, seed)
        encoding = _ENCODING_SHARE if encoder else 0
        meant = (
            meanings.of(encoder, texts, lambda done: report(encoding * done))
            if encoder
            else meanings.none(data)
        )
        other_core.start("fit", data, words, meant.sentences, held_out, seed)

        known_values, marks = hints.known_values(data)

        from engine.training.parser import fitting  # imports torch, while the other core works

        network = fitting.fit(
            data,
            words,
            hints.Hints(marks, meant.tokens, len(data.slots)),
            held_out,
            run,
            lambda done: report(encoding + (1 - encoding) * done),
        )
        pairs, linear_arrays, linear_scores = other_core.result(lambda: report(1.0))
    blend, scores = calibration.calibrate(network.held_out_scores, linear_scores, data.labels[held_out])
    runtime.save(
        run.folder,
        described={
            "intents": data.intents,
            "slots": data.slots,
            "slots_of_intents": data.slots_of_intents,
            "features": words.features,
            "pairs": pairs,
            "known_values": known_values,
            "blend": asdict(blend),
        },
        arrays=network.arrays | linear_arrays | memory.build(data) | {"projection": meant.projection},
    )
    return {"losses": network.losses, "scores": scores}
