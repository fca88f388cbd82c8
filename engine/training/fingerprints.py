"""A digest of all that each part is made from, so that an unchanged part is not made again."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import orjson

from engine.corpus import Document, Intent
from engine.encoder import Encoder
from engine.options import TrainingOptions
from engine.training.parser.examples import Examples

RECIPE = 1  # raise it when training changes, so that older parts are not reused


def of(*inputs: object) -> str:
    return hashlib.sha256(orjson.dumps(inputs)).hexdigest()[:20]


def of_parser(examples: Examples, options: TrainingOptions, encoder: Encoder | None) -> str:
    return of(replace(examples, notes=[]), _recipe(options), encoder and encoder.fingerprint)


def of_generator(intents: Sequence[Intent], options: TrainingOptions) -> str:
    inputs = [
        (
            intent.name,
            intent.dialogue_act,
            [slot.name for slot in intent.slots if not slot.required],
            [replace(reply, samples=(), buttons=()) for reply in intent.replies],
        )
        for intent in intents
    ]
    return of(inputs, _recipe(options))


def of_index(documents: Sequence[Document], language: str, encoder: Encoder | None) -> str:
    return of(list(documents), language, RECIPE, encoder and encoder.fingerprint)


def _recipe(options: TrainingOptions) -> object:
    return RECIPE, replace(options, retrain_everything=False, pretrained="")
