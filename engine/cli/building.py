"""The commands that check a corpus and write bundles."""

import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import orjson
import typer
from typer import Argument, Option

from engine.cli import progress, serving
from engine.corpus import Corpus, Document
from engine.errors import DocumentError
from engine.options import Part, TrainingOptions

CorpusPath = Annotated[
    Path, Argument(metavar="CORPUS", help="A file, folder or zip in any format that import knows.")
]
Out = Annotated[
    Path, Option(metavar="DIR", help="Where the bundle goes: a new or empty folder, or a bundle.")
]
Pretrained = Annotated[bool, Option("--pretrained", help="Add a pretrained encoder, downloaded once.")]
EncoderName = Annotated[
    str | None, Option(metavar="NAME", help="Another ONNX encoder: a hub name or a folder.")
]
SHOWN_PROBLEMS = 20
_DEFAULTS = TrainingOptions()


def validate(
    path: CorpusPath, as_json: Annotated[bool, Option("--json", help="Print a JSON list.")] = False
) -> None:
    """List a corpus's problems. The status is 1 if one of them is an error."""
    from engine import checks, formats

    corpus, receipt = formats.read_path(path)
    findings = [
        checks.Finding("invalid-record", "error" if one.fault else "warning", None, one.where, one.why, "")
        for one in receipt.skipped
    ] + checks.run(corpus)
    errors = sum(finding.severity == "error" for finding in findings)
    if as_json:
        print(orjson.dumps([finding.to_json() for finding in findings], option=orjson.OPT_INDENT_2).decode())
    else:
        for finding in findings:
            place = ", ".join(filter(None, [finding.intent, finding.field]))
            print(f"{finding.severity}: {place}: {finding.message} {finding.fix}".rstrip())
    progress.say(f"Intents: {len(corpus.intents)}. Errors: {errors}. Warnings: {len(findings) - errors}.")
    raise typer.Exit(1 if errors else 0)


def train(
    path: CorpusPath,
    out: Out,
    sources: Annotated[Path | None, Option(metavar="DIR", help="Documents to answer from.")] = None,
    only: Annotated[Part | None, Option(help="Train this part, and keep the bundle's others.")] = None,
    language: Annotated[str | None, Option(metavar="CODE", help="Instead of the corpus's own.")] = None,
    pretrained: Pretrained = False,
    encoder: EncoderName = None,
    seed: int = _DEFAULTS.seed,
    resume: Annotated[bool, Option("--resume", help="Go on from where an interrupted run stopped.")] = False,
    device: Annotated[str, Option(help="auto, cpu, cuda or cuda:N.")] = _DEFAULTS.device,
    epochs: int | None = None,
    learning_rate: float | None = None,
    batch_size: int | None = None,
    accumulation: Annotated[int, Option(help="Batches to an optimiser step.")] = _DEFAULTS.accumulation,
    embedding_size: int = _DEFAULTS.embedding_size,
    hidden_size: int = _DEFAULTS.hidden_size,
    vocabulary_cap: int = _DEFAULTS.vocabulary_cap,
    retrain_everything: Annotated[bool, Option("--retrain-everything", help="Reuse no part.")] = False,
) -> None:
    """Train the parser and the generator, and write a bundle. Parts whose inputs are unchanged are kept."""
    from engine import manifest

    options = TrainingOptions(
        epochs=epochs,
        learning_rate=learning_rate,
        batch_size=batch_size,
        accumulation=accumulation,
        embedding_size=embedding_size,
        hidden_size=hidden_size,
        vocabulary_cap=vocabulary_cap,
        seed=seed,
        device=device,
        pretrained=encoder_name(pretrained, encoder),
        retrain_everything=retrain_everything,
    )
    manifest.require_replaceable(out)
    corpus = read(path, language=language)
    corpus = replace(corpus, language=language or corpus.language)
    documents = _read_documents(sources, corpus.language) if sources else None

    checkpoints = out.resolve().with_name(f".{out.resolve().name}.checkpoints")
    if not resume:
        shutil.rmtree(checkpoints, ignore_errors=True)
    _train(corpus, out, options=options, only=only, documents=documents, checkpoints=checkpoints)
    shutil.rmtree(checkpoints, ignore_errors=True)


def index(
    sources: Annotated[Path, Argument(help="A folder or zip of documents, or one document.")],
    out: Out,
    language: Annotated[str, Option(metavar="CODE", help="Of the documents.")] = "en",
    pretrained: Pretrained = False,
    encoder: EncoderName = None,
) -> None:
    """Write a bundle that answers from documents."""
    from engine import manifest, training
    from engine.results import Progress

    manifest.require_replaceable(out)
    with progress.bar("Reading the documents") as report:
        documents = _read_documents(sources, language)
        report(Progress("Indexing", 0.5))
        training.index(documents, out, language=language, pretrained=encoder_name(pretrained, encoder))
    progress.say(f"Wrote {out}. Documents: {len(documents)}.")


def demo(
    out: Annotated[Path | None, Option(metavar="DIR", help="Write the bundle here, and end.")] = None,
    per_intent: Annotated[
        int | None, Option(metavar="N", min=1, max=50_000, help="Expand patterns to N utterances an intent.")
    ] = None,
) -> None:
    """Train the demo domain, then chat with it."""
    from engine import demo as domain

    with tempfile.TemporaryDirectory() as scratch:
        bundle = out or Path(scratch, "demo")
        _train(domain.corpus(per_intent=per_intent), bundle, documents=domain.documents())
        if out is None:
            if sys.stdin.isatty():
                progress.say('Try "book me a flight to Lisbon" or "how long do refunds take".')
            serving.chat(bundle)


def read(path: Path, *, language: str | None = None, is_test: bool = False) -> Corpus:
    """Says what of it will not be used."""
    from engine import formats

    corpus, receipt = formats.read_path(path, language=language)
    for problem in receipt.skipped[:SHOWN_PROBLEMS]:
        progress.say(f"Skipped {problem.where}: {problem.why}")
    if len(receipt.skipped) > SHOWN_PROBLEMS:
        progress.say(f"Skipped {len(receipt.skipped):,} records of {path} in all; `validate` lists them.")
    if receipt.test_only and not is_test:
        progress.say(f"Test-only utterances, which are not trained on: {receipt.test_only:,}.")
    return corpus


def encoder_name(pretrained: bool, encoder: str | None) -> str:
    from engine.encoder import DEFAULT

    return encoder or (DEFAULT if pretrained else "")


def _train(corpus: Corpus, out: Path, **settings: Any) -> None:
    from engine import training

    with progress.bar("Preparing") as report:
        written = training.train(corpus, out, report=report, **settings)
    progress.say(f"Wrote {out} in {written['seconds']:.1f} s.")


def _read_documents(sources: Path, language: str) -> list[Document]:
    from engine.documents import read_folder

    documents, errors = read_folder(sources, language=language)
    for error in errors:
        progress.say(f"Skipped: {error}")
    if not documents:
        raise DocumentError(f"{sources} has no document that can be read.", code="no-documents")
    return documents
