"""Sets the parser beside simpler models, on the same splits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import mean

from engine.evaluation import ours, scores
from engine.evaluation.cases import Split, Trial
from engine.evaluation.lanes import Task
from engine.options import TrainingOptions
from engine.results import Json
from engine.testing import chance

PARSER, PRETRAINED_PARSER = "parser", "parser_pretrained"
MODELS = (
    PARSER,
    PRETRAINED_PARSER,
    "naive_bayes",
    "bag_of_words",
    "starspace",
    "starspace_ngrams",
    "pretrained_svm",
)
WORTH_POINTS = 1.0  # a smaller gain does not pay for the slower training and the larger model


def parser_name(options: TrainingOptions) -> str:
    return PRETRAINED_PARSER if options.pretrained else PARSER


def tasks(splits: Sequence[Split], options: TrainingOptions, encoder: str) -> dict[tuple[str, int], Task]:
    """Every model's, on every split. Without an `encoder`, only those that start from scratch."""
    from engine.evaluation import rivals

    scratch, pretrained = replace(options, pretrained=""), replace(options, pretrained=encoder)
    models = {
        PARSER: (partial(ours.trial), scratch),
        "naive_bayes": (partial(rivals.trial, rivals.naive_bayes), scratch),
        "bag_of_words": (partial(rivals.trial, rivals.bag_of_words), scratch),
        "starspace": (partial(rivals.trial, rivals.starspace), scratch),
        "starspace_ngrams": (
            partial(rivals.trial, partial(rivals.starspace, character_ngrams=True)),
            scratch,
        ),
    }
    if encoder:
        models[PRETRAINED_PARSER] = partial(ours.trial), pretrained
        models["pretrained_svm"] = partial(rivals.trial, rivals.pretrained_svm), pretrained
    return {
        (name, number): partial(trial, split, settings)
        for name, (trial, settings) in models.items()
        for number, split in enumerate(splits)
    }


def summary(trials: Sequence[Trial]) -> Json:
    return scores.accuracy(trials) | {"train_seconds": round(mean(t.train_seconds for t in trials), 2)}


def pretrained_verdict(trials: Mapping[str, Sequence[Trial]]) -> Json | None:
    """Whether the encoder gains enough, by McNemar's exact test on the utterances where the two differ."""
    if PRETRAINED_PARSER not in trials:
        return None
    without, with_it = (scores.in_scope(trials[name]) for name in (PARSER, PRETRAINED_PARSER))
    steps = [after.right - before.right for before, after in zip(without, with_it, strict=True)]
    fixed, broke = steps.count(1), steps.count(-1)
    gain = scores.percent(fixed - broke, len(steps))
    sure = chance.of(fixed, broke) < chance.CHANCE
    verdict = "no" if gain < WORTH_POINTS else "yes" if sure else "unsure"
    return {"worth_it": verdict, "gain": gain, "fixed": fixed, "broke": broke}
