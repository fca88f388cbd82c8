"""What the child process does for an evaluation job. No Django here."""

from collections.abc import Callable, Sequence

from engine import formats
from engine.corpus import Document
from engine.evaluation import documents as rankings
from engine.evaluation import report as evaluation
from engine.options import TrainingOptions
from engine.results import Json, Progress


def evaluate(
    *,
    corpus: bytes,
    options: Json,
    compare: bool,
    encoder: str,
    documents: Sequence[Document],
    questions: Sequence[tuple[str, str | None, tuple[str, ...]]],
    report: Callable[[Progress], None],
) -> Json:
    """From the bytes of nlg_intents.json to the engine's report, with the rankings of `documents`, if any."""
    read, _ = formats.read(corpus, filename="nlg_intents.json")
    settings = TrainingOptions(**options)
    found = evaluation.evaluate(read, options=settings, compare=compare, encoder=encoder, report=report)
    if documents:
        report(Progress("Ranking the documents", 0.98))
        asked = [rankings.Question(text, source or "", words) for text, source, words in questions]
        found["documents"] = rankings.compare(
            documents, asked, language=read.language, pretrained=settings.pretrained
        )
    return found
