"""The command line's start-up, and whole commands on corpora of unusual shapes."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from bench import timing
from bench.figures import Figure
from bench.sets import read_rows
from engine.bot import Bot
from engine.results import Json


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    torch_seconds = timing.fastest("-c", "import torch").seconds
    timing.python("-m", "engine", "demo", "--out", demo := scratch / "demo")
    (line := scratch / "line.jsonl").write_text('{"text": "fly me from Goa to Pune tomorrow"}\n')
    for command, most in ((["--help"], 1), (["parse", str(demo)], 1), (["chat", str(demo)], None)):
        seconds = timing.fastest("-m", "engine", *command, stdin=line).seconds
        name, beside = (
            f"`{command[0]}`, times `import torch`",
            f"{seconds:.2f} s against {torch_seconds:.2f} s",
        )
        yield Figure(name, seconds / torch_seconds, "×", at_most=most, beside=beside)

    rows = read_rows(sets / "clinc150/train.jsonl")
    rows = [row for row in rows if row["intent"]]
    for name, shaped in (
        ("2,000 intents of 10 utterances", _many_intents(rows)),
        ("300 utterances of 2,000 characters", _long(rows)),
        ("15,000 utterances in Han characters", _unspaced(rows)),
    ):
        (corpus := scratch / "corpus.jsonl").write_text("".join(json.dumps(row) + "\n" for row in shaped))
        bundle = scratch / name
        trained = timing.python("-m", "engine", "train", corpus, "--out", bundle)
        validated = timing.python("-m", "engine", "validate", corpus)
        parse_ms = timing.median_ms(Bot.load(bundle).parse, [row["text"][1:] for row in shaped[:300]])
        beside = (
            f"{trained.peak_mb:.0f} MB; `validate` {validated.seconds:.1f} s; one parse {parse_ms:.2f} ms"
        )
        yield Figure(f"`train`, {name}", trained.seconds, " s", beside=beside)


def _many_intents(rows: list[Json]) -> list[Json]:
    """Each run of ten is an intent, told from its neighbours by a word of another utterance."""
    words = sorted({word for row in rows for word in row["text"].split()})
    return [
        {"text": f"{rows[number % len(rows)]['text']} {words[number // 10]}", "intent": f"i{number // 10}"}
        for number in range(20_000)
    ]


def _long(rows: list[Json]) -> list[Json]:
    rng = random.Random(0)
    intents = list(dict.fromkeys(row["intent"] for row in rows))[:10]
    texts = {intent: [row["text"] for row in rows if row["intent"] == intent] for intent in intents}
    return [
        {"text": " ".join(rng.choices(texts[intent], k=150))[:2000], "intent": intent}
        for intent in intents * 30
    ]


def _unspaced(rows: list[Json]) -> list[Json]:
    """Every word becomes two characters of its own: the shape of Chinese, with no meaning."""

    def written(word: str) -> str:
        return "".join(chr(0x4E00 + number) for number in random.Random(word).sample(range(3000), 2))

    return [row | {"text": "".join(map(written, row["text"].split()))} for row in rows]
