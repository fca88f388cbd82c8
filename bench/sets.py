"""Runs the engine and the peer on a benchmark set, and scores both with the sets' own script."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from bench import timing
from bench.figures import Figure
from engine.results import Json


def read_rows(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text().splitlines()]


@dataclass(frozen=True)
class Trial:
    """One task on one set."""

    task: str
    train: Path
    scratch: Path

    @property
    def name(self) -> str:
        return self.train.parent.name + (" small" if "small" in self.train.name else "")

    @property
    def test(self) -> Path:
        return self.train.with_name("test.jsonl")

    @property
    def bundle(self) -> Path:
        return self.scratch / self.name

    def rows(self) -> list[Json]:
        return read_rows(self.test)

    def build(self, *options: str) -> timing.Finished:
        only = {"parse": "parser", "generate": "generator"}.get(self.task)
        command = ["train", "--only", only] if only else ["index"]
        return timing.python("-m", "engine", *command, self.train, "--out", self.bundle, *options)

    def serve(self, runs: int = 1) -> timing.Finished:
        return timing.fastest("-m", "engine", self.task, self.bundle, stdin=self.test, runs=runs)

    def score(self, predictions: str) -> Json:
        (path := self.scratch / "predictions.jsonl").write_text(predictions)
        return json.loads(
            timing.python(self.train.parents[1] / "score.py", self.task, self.test, path).output
        )

    def peer(self) -> Json:
        """Its scores, `train_s`, `p50_ms` and `peak_mb`."""
        script, out = self.train.parents[1] / "peer_pythonaibrain.py", self.scratch / "peer.jsonl"
        run = timing.python(script, self.task, self.train, self.test, out)
        return json.loads(run.output) | self.score(out.read_text()) | {"peak_mb": run.peak_mb}

    def figures(self, scores: Json, targets: Mapping[str, float | None], **others: Json) -> Iterator[Figure]:
        for metric, target in targets.items():
            beside = "; ".join(
                f"{who} {theirs[metric]:.1f}" for who, theirs in others.items() if metric in theirs
            )
            if metric == "words":
                yield Figure(f"{self.name}: {metric}", scores[metric], at_most=target, beside=beside)
            else:
                yield Figure(f"{self.name}: {metric}", scores[metric], "%", at_least=target, beside=beside)

    def speed_up(self, what: str, ours: float, peers: float, unit: str, target: float | None) -> Figure:
        beside = f"{ours:.3g} {unit} against {peers:.3g} {unit}"
        return Figure(
            f"{self.name}: {what}, times the peer's speed", peers / ours, "×", target, beside=beside
        )
