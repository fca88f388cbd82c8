"""Answers from documents, beside the peer, and how the index scales."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bench import timing
from bench.figures import Figure
from bench.sets import Trial
from engine.bot import Bot
from engine.documents import read_folder
from engine.retrieval import Index

TARGETS: dict[str, dict[str, float | None]] = {
    "xquad-en": {"hit_answered": 83, "declined_unanswerable": 88, "words": 47},
    "policy-qa": {"hit_answered": 41, "declined_unanswerable": 65, "words": 47},
}


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    for name, targets in TARGETS.items():
        trial = Trial("ask", sets / name / "sources", scratch)
        trial.build()
        peer, questions = trial.peer(), [row["question"] for row in trial.rows()]
        yield from trial.figures(trial.score(trial.serve().output), targets, peer=peer)
        one_ms = timing.median_ms(Bot.load(trial.bundle).ask, questions)
        yield trial.speed_up("one answer", one_ms, peer["p50_ms"], "ms", None)

    documents, _ = read_folder(trial.train)  # about 5,000 sentences
    copies = [replace(document, id=f"{copy}/{document.id}") for copy in range(10) for document in documents]
    small, large = (timing.median_ms(Index.build(each).answer, questions) for each in (documents, copies))
    beside = f"{large:.2f} ms against {small:.2f} ms"
    yield Figure(
        "An answer from ten copies of policy-qa, times one copy's",
        large / small,
        "×",
        at_most=3,
        beside=beside,
    )
