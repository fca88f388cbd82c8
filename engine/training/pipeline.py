"""Decides which parts of a bundle to make and which to keep, and makes them side by side."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from engine import manifest, outline
from engine.corpus import Corpus, Document, Intent
from engine.encoder import Encoder
from engine.errors import TrainingError
from engine.inference import wordings
from engine.options import Part, TrainingOptions
from engine.results import Json, Progress
from engine.training import fingerprints
from engine.training.assembly import Assembly
from engine.training.parser import examples
from engine.training.parser import part as parser
from engine.training.run import Run
from engine.training.sideline import Sideline
from engine.training.tracker import Tracker

_DEFAULTS = TrainingOptions()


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
    started = time.monotonic()
    chosen = examples.choose(corpus)
    if only != "generator" and not chosen.by_intent:
        message = "There is nothing to train on yet. Add an intent with a few things that people say."
        raise TrainingError(message, code="empty-corpus")
    speaking = [] if only == "parser" else [i for i in corpus.intents if wordings.can_learn(i)]
    encoder = Encoder.load(options.pretrained) if options.pretrained else None
    wanted: dict[str, str] = {}
    if only != "generator":
        wanted["parser"] = fingerprints.of_parser(chosen, options, encoder)
    if speaking:
        wanted["generator"] = fingerprints.of_generator(speaking, options)
    notes = chosen.notes if "parser" in wanted else []
    written: Json = {
        "fingerprint": fingerprints.of(corpus),
        "language": corpus.language,
        "seed": options.seed,
    }
    written |= {"notes": notes, "parts": {}}

    with manifest.writing(out, written) as folder:
        assembly = Assembly(folder, written["parts"], earlier=reuse or out)
        runs = {
            part: _prepare(folder / part, fingerprint, options, checkpoints)
            for part, fingerprint in wanted.items()
            if options.retrain_everything or not assembly.keep(part, fingerprint)
        }
        tracker = Tracker(list(runs), report)
        for note in [
            *notes,
            *(f"The {part} is unchanged, so it is kept." for part in wanted if part not in runs),
        ]:
            tracker.note(note)
        for part, entry in _train_networks(runs, chosen, speaking, encoder, tracker).items():
            assembly.add(part, wanted[part], entry, encoder if part == "parser" else None)

        if documents is None:
            assembly.keep("index")
        else:
            assembly.add_index(documents, corpus.language, encoder)
        if only and assembly.keep("generator" if only == "parser" else "parser"):
            corpus = _with_kept_part(corpus, only, assembly.earlier_corpus())
        outline.write(corpus, folder / "outline")
        assembly.parts["outline"] = {}
        written["seconds"] = round(time.monotonic() - started, 2)
    for run in runs.values():
        if run.checkpoint:
            run.checkpoint.unlink(missing_ok=True)
    report(Progress("Done", 1.0))
    return manifest.read(out)


def index(documents: Sequence[Document], out: Path, *, language: str = "en", pretrained: str = "") -> Json:
    """Writes a bundle that answers from the documents. The models of a bundle already in `out` stay."""
    encoder = Encoder.load(pretrained) if pretrained else None
    written: Json = {"language": language, "parts": {}}
    with manifest.writing(out, written) as folder:
        assembly = Assembly(folder, written["parts"], earlier=out)
        for part in ("parser", "generator", "outline"):
            assembly.keep(part)
        assembly.add_index(documents, language, encoder)
    return manifest.read(out)


def _prepare(folder: Path, fingerprint: str, options: TrainingOptions, checkpoints: Path | None) -> Run:
    folder.mkdir()
    if checkpoints:
        checkpoints.mkdir(parents=True, exist_ok=True)
    return Run(options, folder, checkpoints / f"{folder.name}-{fingerprint}.pt" if checkpoints else None)


def _train_networks(
    runs: dict[str, Run],
    chosen: examples.Examples,
    speaking: list[Intent],
    encoder: Encoder | None,
    tracker: Tracker,
) -> dict[str, Json]:
    """Each trained part's losses and scores. Beside the parser, the generator gets its own process."""
    entries: dict[str, Json] = {}
    with ExitStack() as stack:
        if len(runs) == 2:
            other_core = stack.enter_context(Sideline("engine.training.generator.part"))
            replies = [replace(intent, utterances=()) for intent in speaking]
            other_core.start("train", replies, runs["generator"], report=tracker.recorder("generator"))
        for part, run in runs.items():
            if part == "parser":
                entries[part] = parser.train(chosen, encoder, run, tracker.reporter(part))
            elif len(runs) == 2:
                entries[part] = other_core.result(tracker.show)
            else:
                from engine.training.generator import part as generator

                entries[part] = generator.train(speaking, run, tracker.reporter(part))
            tracker.note(f"Trained the {part}.")
    return entries


def _with_kept_part(corpus: Corpus, trained: Part, earlier: Corpus | None) -> Corpus:
    """A kept part still needs the intents that it was trained on, and a kept generator its replies."""
    intents = {intent.name: intent for intent in earlier.intents} if earlier else {}
    for intent in corpus.intents:
        old = intents.get(intent.name) if trained == "parser" else None
        intents[intent.name] = replace(intent, replies=old.replies, exact=old.exact) if old else intent
    return replace(corpus, intents=tuple(intents.values()))
