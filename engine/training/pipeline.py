"""Decides which parts of a bundle to make and which to keep, and makes them side by side."""

import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from engine import manifest, outline
from engine.corpus import Corpus, Document
from engine.errors import BundleError, TrainingError
from engine.inference import wordings
from engine.options import Part, TrainingOptions
from engine.results import Json, Progress
from engine.training import fingerprints
from engine.training.parser import examples
from engine.training.parser import part as parser
from engine.training.run import Run
from engine.training.sideline import Sideline
from engine.training.tracker import Tracker

_DEFAULTS = TrainingOptions()


class _Earlier:
    """A bundle from which whole parts can be copied."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.facts: Json = {"parts": {}}
        with suppress(BundleError):
            self.facts = manifest.read(folder)

    def has(self, part: str) -> bool:
        return manifest.is_whole(self.folder, self.facts, part)

    def copy(self, part: str, into: Path, fingerprint: str | None = None) -> Json | None:
        """The part's manifest entry; None if it is missing, damaged or made from other inputs."""
        entry = self.facts["parts"].get(part, {})
        if fingerprint not in (None, entry.get("fingerprint")) or not self.has(part):
            return None
        shutil.copytree(self.folder / part, into / part)
        return entry | {"reused": True}


def train(
    corpus: Corpus,
    out: Path,
    *,
    options: TrainingOptions = _DEFAULTS,
    only: Part | None = None,
    documents: Sequence[Document] | None = None,
    reuse: Path | None = None,
    checkpoints: Path | None = None,
    report: Callable[[Progress], None] = lambda progress: None,
) -> Json:
    """Writes a bundle and answers with its manifest.

    Unchanged parts are copied from `reuse`, by default the bundle already in `out`. So are the parts that
    `only` leaves out, and the index unless there are `documents`. Training resumes from any `checkpoints`.
    """
    started, earlier = time.monotonic(), _Earlier(reuse or out)
    chosen = examples.choose(corpus)
    speaking = [
        replace(i, utterances=()) for i in corpus.intents if only != "parser" and wordings.can_learn(i)
    ]
    wanted: dict[str, str] = {}
    if only != "generator":
        if not chosen.by_intent:
            raise TrainingError(
                "There is nothing to train on yet. Add an intent with a few things that people say.",
                code="empty-corpus",
            )
        wanted["parser"] = fingerprints.of_parser(chosen, corpus, options)
    if speaking:
        wanted["generator"] = fingerprints.of_generator(speaking, options)
    parts: Json = {}
    notes = chosen.notes if only != "generator" else []
    written = {"fingerprint": fingerprints.of(corpus), "language": corpus.language, "seed": options.seed}
    written |= {"notes": notes, "parts": parts}

    with manifest.writing(out, written) as new, ExitStack() as stack:
        runs: dict[str, Run] = {}
        for name, fingerprint in wanted.items():
            if not options.retrain_everything and (entry := earlier.copy(name, new, fingerprint)):
                parts[name] = entry
            else:
                runs[name] = _prepare(new / name, fingerprint, options, checkpoints)
        tracker = Tracker(list(runs), report)
        for note in [*notes, *(f"The {name} is unchanged, so it is kept." for name in parts)]:
            tracker.note(note)

        def finish(name: str, entry: Json) -> None:
            parts[name] = {"fingerprint": wanted[name], "reused": False} | entry
            tracker.note(f"Trained the {name}.")

        if len(runs) == 2:
            other_core = stack.enter_context(Sideline("engine.training.generator.part"))
            other_core.start("train", speaking, runs["generator"], report=tracker.recorder("generator"))
        if "parser" in runs:
            finish("parser", parser.train(chosen, corpus, runs["parser"], tracker.reporter("parser")))
        if len(runs) == 2:
            finish("generator", other_core.result(tracker.show))
        elif "generator" in runs:
            from engine.training.generator import part as generator

            finish("generator", generator.train(speaking, runs["generator"], tracker.reporter("generator")))

        kept = ["index"] if documents is None else []
        kept += [name for name in ("parser", "generator") if only not in (None, name)]
        parts.update({name: entry for name in kept if (entry := earlier.copy(name, new))})
        if documents is not None:
            parts["index"] = _index(documents, corpus.language, new, earlier)
        outline.write(_with_kept_parts(corpus, only, earlier), new / "outline")
        parts["outline"] = {}
        written["seconds"] = round(time.monotonic() - started, 2)
    for run in runs.values():
        if run.checkpoint:
            run.checkpoint.unlink(missing_ok=True)
    report(Progress("Done", 1.0))
    return manifest.read(out)


def index(documents: Sequence[Document], out: Path, *, language: str = "en") -> Json:
    """Writes a bundle that answers from the documents. The models of a bundle already in `out` stay."""
    earlier = _Earlier(out)
    parts: Json = {}
    with manifest.writing(out, earlier.facts | {"language": language, "parts": parts}) as new:
        parts.update(
            {name: entry for name in ("parser", "generator", "outline") if (entry := earlier.copy(name, new))}
        )
        parts["index"] = _index(documents, language, new, earlier)
    return manifest.read(out)


def _prepare(folder: Path, fingerprint: str, options: TrainingOptions, checkpoints: Path | None) -> Run:
    folder.mkdir()
    if checkpoints:
        checkpoints.mkdir(parents=True, exist_ok=True)
    return Run(options, folder, checkpoints / f"{folder.name}-{fingerprint}.pt" if checkpoints else None)


def _index(documents: Sequence[Document], language: str, new: Path, earlier: _Earlier) -> Json:
    from engine.retrieval import Index

    fingerprint = fingerprints.of(list(documents), language, fingerprints.RECIPE)
    if entry := earlier.copy("index", new, fingerprint):
        return entry
    Index.build(documents, language=language).save(new / "index")
    return {"fingerprint": fingerprint, "reused": False, "documents": len(documents)}


def _with_kept_parts(corpus: Corpus, only: Part | None, earlier: _Earlier) -> Corpus:
    """A kept part still needs the intents that it was trained on, and a kept generator its replies."""
    if (
        only is None
        or not earlier.has("outline")
        or not earlier.has("generator" if only == "parser" else "parser")
    ):
        return corpus
    intents = {intent.name: intent for intent in outline.read_corpus(earlier.folder / "outline").intents}
    for intent in corpus.intents:
        old = intents.get(intent.name) if only == "parser" else None
        intents[intent.name] = replace(intent, replies=old.replies, exact=old.exact) if old else intent
    return replace(corpus, intents=tuple(intents.values()))
