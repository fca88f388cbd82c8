"""How training grows with the corpus. BENCH_MILLION=1 adds a million utterances."""

import json
import os
import random
from collections.abc import Iterator
from pathlib import Path

from bench import timing
from bench.figures import Figure
from bench.sets import read_rows


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    rows = read_rows(sets / "clinc150/train.jsonl")

    def train(count: int) -> timing.Finished:
        (path := scratch / f"{count}.jsonl").write_text("".join(_varied(rows, count)))
        return timing.python("-m", "engine", "train", path, "--out", scratch / str(count))

    small, large = train(15_000), train(150_000)
    for what, before, after, unit in (
        ("time", small.seconds, large.seconds, "s"),
        ("memory", small.peak_mb, large.peak_mb, "MB"),
    ):
        beside = f"{after:,.0f} {unit} against {before:,.0f} {unit}"
        yield Figure(
            f"150,000 utterances against 15,000: {what}", after / before, "×", at_most=10, beside=beside
        )
    yield Figure("150,000 utterances: the largest process", large.peak_mb, " MB", at_most=2000)
    if os.environ.get("BENCH_MILLION"):
        huge = train(1_000_000)
        yield Figure(
            "1,000,000 utterances", huge.seconds, " s", beside=f"largest process {huge.peak_mb:,.0f} MB"
        )


def _varied(rows: list[dict[str, str]], count: int) -> Iterator[str]:
    """Copies with one word misspelt, so that the vocabulary grows as a real corpus's does."""
    rng = random.Random(0)
    for number in range(count):
        row = rows[number % len(rows)]
        text, cut = row["text"], rng.randrange(len(row["text"]))
        misspelt = text[:cut] + rng.choice("aeiourstn") + text[cut + 1 :]
        yield json.dumps({"text": misspelt, "intent": row["intent"], "slots": []}) + "\n"
