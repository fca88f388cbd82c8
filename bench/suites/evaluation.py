"""Whether evaluation finds wrong labels, what it costs, and how the rival models do."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from bench import timing
from bench.figures import Figure
from bench.sets import read_rows
from engine.results import Json

FLIPPED_SHARE = 0.05
TOP = 200


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    noisy, small = scratch / "noisy.jsonl", sets / "banking77/train-small.jsonl"
    flipped = _flip(sets / "banking77/train.jsonl", noisy)
    cost, found = _evaluated("banking77", noisy, scratch)
    hits = [(one["text"], one["intent"]) in flipped for one in found["mistakes"] if one["suspect"]]
    beside = f"{sum(hits)} of all {len(hits)} suspects; {len(flipped)} labels were flipped"
    name = f"banking77: flipped labels among the top {TOP} suspects"
    yield Figure(name, 100 * sum(hits[:TOP]) / TOP, "%", at_least=80, beside=beside)
    yield cost
    yield _evaluated("banking77 small", small, scratch)[0]

    compared = timing.python("-m", "engine", "evaluate", small, "--compare", "--json")
    for model, own in json.loads(compared.output)["models"].items():
        beside = f"spread {own['spread']:.1f}; {own['train_seconds']:.2f} s a fold"
        yield Figure(f"banking77 small, five folds: {model}", own["intent"], "%", beside=beside)


def _evaluated(name: str, corpus: Path, scratch: Path) -> tuple[Figure, Json]:
    trained = timing.python("-m", "engine", "train", corpus, "--out", scratch / name)
    evaluated = timing.python("-m", "engine", "evaluate", corpus, "--json")
    ratio, beside = (
        evaluated.seconds / trained.seconds,
        f"{evaluated.seconds:.1f} s against {trained.seconds:.1f} s",
    )
    cost = Figure(f"{name}: five folds, times one `train`", ratio, "×", at_most=4, beside=beside)
    return cost, json.loads(evaluated.output)


def _flip(source: Path, target: Path) -> set[tuple[str, str]]:
    """Gives some utterances another intent at random, and returns each with its wrong one."""
    rows, rng = read_rows(source), random.Random(0)
    intents = sorted({row["intent"] for row in rows})
    chosen = rng.sample(rows, round(FLIPPED_SHARE * len(rows)))
    for row in chosen:
        row["intent"] = rng.choice([other for other in intents if other != row["intent"]])
    target.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return {(row["text"], row["intent"]) for row in chosen}
