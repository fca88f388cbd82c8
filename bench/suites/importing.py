"""A large import and export through the studio: time, memory, and how long other writers wait meanwhile."""

import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from bench import growth, studio
from bench.figures import Figure
from bench.timing import seconds

SMALL, LARGE = 10_000, 100_000
INTENTS = 200


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    studio.start()
    from django.contrib.auth.models import User
    from django.core.files.base import ContentFile

    from intents.models import Domain, Intent, Utterance
    from intents.services import domains, exports, imports
    from intents.worker import runner

    user = User.objects.create_user("importer")
    lines = _lines(LARGE)
    files = {size: "\n".join(map(json.dumps, lines[:size])).encode() for size in (100, SMALL, LARGE)}
    filled: dict[int, Domain] = {}

    def bring(size: int) -> None:
        domain = filled[size] = domains.create(name="Imported", by=user)
        job = imports.start(domain, file=ContentFile(files[size], name="corpus.jsonl"), by=user)
        runner.run(job.pk)
        if domain.utterances.count() != size:
            raise RuntimeError("The import lost utterances.")

    def bare() -> None:
        domain = domains.create(name="Bare", by=user)
        intents = Intent.objects.bulk_create(
            Intent(domain=domain, name=f"intent_{n}") for n in range(INTENTS)
        )
        ids = {intent.name: intent.pk for intent in intents}
        Utterance.objects.bulk_create(
            Utterance(
                domain_id=domain.pk,
                intent_id=ids[line["intent"]],
                text=line["text"],
                spans=[[slot["start"], slot["end"], slot["name"]] for slot in line["slots"]],
            )
            for line in lines
        )

    bring(100)  # so that loading modules is no part of the first figure
    small, large, floor = seconds(partial(bring, SMALL)), seconds(partial(bring, LARGE)), seconds(bare)
    beside = f"{large:.1f} s against {floor:.1f} s"
    yield Figure(
        "Importing 100,000 utterances, over bulk_create", large / floor, "×", at_most=3, beside=beside
    )
    yield growth.figure("Import time", small, large, "s")
    yield growth.figure(
        "Import memory", growth.peak_mb(partial(bring, SMALL)), growth.peak_mb(partial(bring, LARGE)), "MB"
    )

    _, wait = studio.beside_a_writer(partial(bring, LARGE))
    yield Figure("Longest wait of another writer", 1000 * wait, " ms")

    small_one, large_one = (partial(exports.export, filled[size]) for size in (SMALL, LARGE))
    yield growth.figure("Export time", seconds(small_one), seconds(large_one), "s")
    yield growth.figure("Export memory", growth.peak_mb(small_one), growth.peak_mb(large_one), "MB")


def _lines(count: int) -> list[dict[str, Any]]:
    """Half of them have a marked slot."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghijklmnop", k=chance.randint(2, 8))) for _ in range(5_000)]
    lines = []
    for number in range(count):
        first, *others = chance.choices(words, k=9)
        slots = [{"name": "thing", "start": 0, "end": len(first), "value": first}] * (number % 2)
        lines.append(
            {"text": " ".join([first, *others]), "intent": f"intent_{number // 2 % INTENTS}", "slots": slots}
        )
    return lines
