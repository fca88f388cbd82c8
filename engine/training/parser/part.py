"""Trains the parser's two models side by side, and writes them as one part of a bundle."""

from dataclasses import asdict

from engine.corpus import Corpus
from engine.inference import runtime
from engine.results import Json
from engine.training.parser import calibration, dataset, lexicon, memory
from engine.training.parser.examples import Examples
from engine.training.run import Report, Run
from engine.training.sideline import Sideline


def train(examples: Examples, corpus: Corpus, run: Run, report: Report) -> Json:
    """Answers with the part's losses and scores."""
    seed = run.options.seed
    with Sideline("engine.training.parser.linear") as other_core:
        data = dataset.build(examples.by_intent, examples.out_of_scope, corpus)
        words = lexicon.build(data, cap=run.options.vocabulary_cap, seed=seed)
        held_out = calibration.hold_out(data.labels, seed)
        other_core.start("fit", data, words, held_out, seed)

        from engine.training.parser import fitting  # imports torch, while the other core works

        network = fitting.fit(data, words, held_out, run, report)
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
            "blend": asdict(blend),
        },
        arrays=network.arrays | linear_arrays | memory.build(data),
    )
    return {"losses": network.losses, "scores": scores}
