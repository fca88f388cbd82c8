"""The generator, beside the peer."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from bench import timing
from bench.figures import Figure
from bench.sets import Trial
from engine.bot import Bot


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    trial = Trial("generate", sets / "sf-restaurant/train.json", scratch)
    trained, piped, peer, rows = trial.build(), trial.serve(), trial.peer(), trial.rows()
    yield from trial.figures(trial.score(piped.output), {"bleu": 78, "faithful": 100}, peer=peer)

    said = [(row, json.loads(line)) for row, line in zip(rows, piped.output.splitlines(), strict=True)]
    generated = 100 * mean(reply["origin"] == "generated" for row, reply in said if row["slots"])
    yield Figure(f"{trial.name}: replies with slots that are generated", generated, "%", at_least=95)
    yield trial.speed_up("train", trained.seconds, peer["train_s"], "s", 8)

    bot = Bot.load(trial.bundle)
    one_ms = timing.median_ms(
        lambda row: bot.generate(row["intent"], row["slots"]), [r for r in rows if r["slots"]]
    )
    yield trial.speed_up("one reply with slots, beam 5 against greedy", one_ms, peer["p50_ms"], "ms", 1)
    yield Figure(f"{trial.name}: memory to serve", piped.peak_mb, " MB", at_most=160)
