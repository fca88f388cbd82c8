"""The parser from scratch, beside the peer."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench import timing
from bench.figures import Figure
from bench.sets import Trial
from engine.bot import Bot
from engine.inference.blend import Blend
from engine.results import Json

TARGETS: dict[str, dict[str, float | None]] = {
    "snips/train.jsonl": {"intent": 97.5, "slot_f1": 94},
    "snips/train-small.jsonl": {"intent": 95, "slot_f1": 65},
    "banking77/train.jsonl": {"intent": 93},
    "banking77/train-small.jsonl": {"intent": 78},
    "clinc150/train.jsonl": {"intent": 94, "intent_accepted": 91, "oos_recall": 80},
    "clinc150/train-small.jsonl": {"intent": 84, "intent_accepted": 76, "oos_recall": 80},
}


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    torch_seconds = timing.fastest("-c", "import torch").seconds
    for name, targets in TARGETS.items():
        trial = Trial("parse", sets / name, scratch)
        trained, piped, peer, rows = trial.build(), trial.serve(runs=3), trial.peer(), trial.rows()
        bot, texts = Bot.load(trial.bundle), [row["text"] for row in rows]
        one_ms = timing.median_ms(bot.parse, texts)

        bot.bundle.parser.blend = Blend(network=1, linear=0, none=0, threshold=0)
        alone = trial.score("\n".join(json.dumps(parse.to_json()) for parse in bot.parse_many(texts)))
        bilstm: dict[str, Json] = {
            "BiLSTM alone": {metric: alone[metric] for metric in ("intent", "slot_f1") if metric in alone}
        }
        yield from trial.figures(trial.score(piped.output), targets, peer=peer, **bilstm)
        yield Figure(f"{trial.name}: calibration error", _calibration_error(rows, piped.output), " points")

        if "small" in name:
            beside = f"{trained.seconds:.1f} s against {torch_seconds:.2f} s; peer {peer['train_s']:.1f} s"
            ratio = trained.seconds / torch_seconds
            yield Figure(f"{trial.name}: train, times `import torch`", ratio, "×", at_most=5, beside=beside)
            continue
        yield trial.speed_up("train", trained.seconds, peer["train_s"], "s", 5)
        yield trial.speed_up("parse one", one_ms, peer["p50_ms"], "ms", 1.5)
        # The peer's figure leaves out its start-up, so ours does too; the whole command follows.
        start_up = timing.fastest("-m", "engine", "parse", trial.bundle, stdin=_one_line(trial)).seconds
        line_ms = 1000 * (piped.seconds - start_up) / len(rows)
        yield trial.speed_up("a piped line", line_ms, peer["p50_ms"], "ms", 3)
        beside = f"{len(rows):,} lines; start-up {start_up:.2f} s"
        yield Figure(f"{trial.name}: the whole piped command", piped.seconds, " s", beside=beside)
        beside = f"to train {trained.peak_mb:.0f} MB; peer, both, {peer['peak_mb']:.0f} MB"
        yield Figure(f"{trial.name}: memory to serve", piped.peak_mb, " MB", at_most=160, beside=beside)


def _one_line(trial: Trial) -> Path:
    (path := trial.scratch / "one.jsonl").write_text('{"text": "hello"}\n')
    return path


def _calibration_error(rows: list[Json], output: str) -> float:
    """The mean gap between confidence and accuracy over ten bins, on the in-scope messages."""
    pairs = [
        (r, got) for r, got in zip(rows, map(json.loads, output.splitlines()), strict=True) if r["intent"]
    ]
    confidences = np.array([got["confidence"] for _, got in pairs])
    right = np.array([row["intent"] == got["intent"] for row, got in pairs])
    gaps = np.bincount((confidences * 10).astype(int).clip(max=9), weights=confidences - right)
    return float(100 * np.abs(gaps).sum() / len(pairs))
