"""What the child process does for an evaluation job. No Django here."""

from collections.abc import Callable, Sequence

from engine import evaluation, formats
from engine.corpus import Document
from engine.evaluation.answers import Answer
from engine.evaluation.cases import Question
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
    earlier: Sequence[tuple[str, str, str, int]],
    report: Callable[[Progress], None],
) -> Json:
    """From the bytes of nlg_intents.json to the engine's report, with the rankings of `documents`, if any."""
    read, _ = formats.read(corpus, filename="nlg_intents.json")
    return evaluation.evaluate(
        read,
        options=TrainingOptions(**options),
        compare=compare,
        encoder=encoder,
        documents=documents,
        questions=[Question(text, source or "", words) for text, source, words in questions],
        earlier=[Answer(*answer) for answer in earlier],
        report=report,
    )
