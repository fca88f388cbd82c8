"""A domain's training settings. It stores only those that differ from the engine's defaults."""

from dataclasses import asdict

from engine.options import RANGES, TrainingOptions
from engine.results import Json
from intents.errors import Refused

DEVICES = {"auto": "A GPU if there is one", "cpu": "CPU", "cuda": "GPU (CUDA)"}
DEFAULTS: Json = {name: value for name, value in asdict(TrainingOptions()).items() if name in RANGES}
DEFAULTS |= {"device": "auto", "pretrained": False}


def checked(options: Json) -> Json:
    chosen = {name: value for name, value in options.items() if value not in (None, DEFAULTS.get(name))}
    for name, value in chosen.items():
        if not _fits(name, value):
            raise Refused(f"“{value}” cannot be the training setting “{name}”.", field=name)
    TrainingOptions(**{name: value for name, value in chosen.items() if name in RANGES})
    return chosen


def _fits(name: str, value: object) -> bool:
    if name in RANGES:
        return type(value) in ((int, float) if name == "learning_rate" else (int,))
    return value in list(DEVICES) if name == "device" else name == "pretrained" and value is True
