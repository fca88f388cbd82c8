"""The parser and the index with the pretrained encoder, which is downloaded if it is not there."""

from collections.abc import Iterator
from pathlib import Path

from bench.figures import Figure
from bench.sets import Trial

TARGETS: dict[str, dict[str, float | None]] = {
    "snips/train-small.jsonl": {"intent": 96, "slot_f1": 70},
    "banking77/train.jsonl": {"intent": 94},
    "banking77/train-small.jsonl": {"intent": 86},
    "clinc150/train.jsonl": {"intent": 96.5, "intent_accepted": 93, "oos_recall": 85},
    "clinc150/train-small.jsonl": {"intent": 91.5},
    "xquad-en/sources": {"hit_answered": 86, "declined_unanswerable": 88},
    "policy-qa/sources": {"hit_answered": 43, "declined_unanswerable": 80},
}


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    for name, targets in TARGETS.items():
        trial = Trial("ask" if name.endswith("sources") else "parse", sets / name, scratch)
        built, piped = trial.build("--pretrained"), trial.serve()
        yield from trial.figures(trial.score(piped.output), targets)
        yield Figure(f"{trial.name}: build", built.seconds, " s", beside=f"to serve {piped.peak_mb:.0f} MB")
