"""A digest of all that each part is made from, so that an unchanged part is not made again."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import orjson

from engine.corpus import Corpus, Intent
from engine.options import TrainingOptions
from engine.training.parser.dataset import list_values
from engine.training.parser.examples import Examples

RECIPE = 1  # raise it when training changes, so that older parts are not reused


def of(*inputs: object) -> str:
    return hashlib.sha256(orjson.dumps(inputs)).hexdigest()[:20]


def of_parser(examples: Examples, corpus: Corpus, options: TrainingOptions) -> str:
    return of(examples.by_intent, examples.out_of_scope, list_values(corpus), _recipe(options))


def of_generator(intents: Sequence[Intent], options: TrainingOptions) -> str:
    inputs = [
        (
            i.name,
            i.dialogue_act,
            [s.name for s in i.slots if not s.required],
            [replace(r, samples=(), buttons=()) for r in i.replies],
        )
        for i in intents
    ]
    return of(inputs, _recipe(options))


def _recipe(options: TrainingOptions) -> object:
    return RECIPE, replace(options, retrain_everything=False)
