"""The command that scores a corpus."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import orjson
from typer import Option

from engine.cli import progress
from engine.cli.building import CorpusPath, EncoderName, Pretrained, encoder_name, read
from engine.options import TrainingOptions
from engine.results import Json

_SHOWN = 10  # rows of a long list; --json has them all


def evaluate(
    path: CorpusPath,
    test: Annotated[Path | None, Option(metavar="FILE", help="Score on this, instead of by folds.")] = None,
    folds: Annotated[int, Option(metavar="N", help="For cross-validation.")] = 5,
    compare: Annotated[bool, Option("--compare", help="Score simpler models on the same folds.")] = False,
    pretrained: Pretrained = False,
    encoder: EncoderName = None,
    seed: int = TrainingOptions().seed,
    as_json: Annotated[bool, Option("--json", help="Print everything, as one JSON object.")] = False,
) -> None:
    """Score the parser and the replies, by cross-validation or on a test file."""
    from engine import evaluation

    options = TrainingOptions(seed=seed, pretrained=encoder_name(pretrained, encoder))
    corpus, asked = read(path), read(test, is_test=True) if test else None
    with progress.bar("Preparing") as report:
        found = evaluation.evaluate(
            corpus, test=asked, fold_count=folds, options=options, compare=compare, report=report
        )
    for note in found["notes"]:
        progress.say(note)
    if compare and not options.pretrained:
        progress.say("Add --pretrained to compare the pretrained models too.")
    print(orjson.dumps(found).decode() if as_json else "\n".join(_lines(found)))


def _lines(found: Json) -> Iterator[str]:
    if found["intent"] is None:
        yield "Intents: too little data"
    else:
        spread = (
            f" ± {found['spread']:.1f} over {found['folds']} folds" if found["spread"] is not None else ""
        )
        yield f"Intents: {found['intent']:.1f}% right{spread}, of {found['tested']:,} utterances"
    if found["slot_f1"] is not None:
        yield f"Slots: F1 {found['slot_f1']:.1f}%"
    if (replies := found["replies"]) and replies["passed"] is not None:
        yield f"Replies: {replies['generated']:.1f}% generated; {replies['passed']:.1f}% passed the checks"
    measures = ("precision", "recall", "f1", "tested")
    for title, key in (("Weakest intents", "per_intent"), ("Weakest slots", "per_slot")):
        scored = [(name, own) for name, own in found[key].items() if own["f1"] is not None]
        yield from _table(title, sorted(scored, key=lambda row: row[1]["f1"])[:_SHOWN], measures)
    pairs = [(f"{one['intent']} → {one['taken_for']}", one) for one in found["confusions"][:_SHOWN]]
    yield from _table("Most confused", pairs, ("count",))
    if suspects := [one for one in found["mistakes"] if one["suspect"]][:_SHOWN]:
        yield "\nPossibly mislabelled"
        yield from (f"{s['text']!r}: {s['intent']} → {s['taken_for']}" for s in suspects)
    yield from _table("Models", list(found.get("models", {}).items()), ("intent", "spread", "train_seconds"))
    columns = ("bleu", "spread", "faithful", "train_seconds")
    yield from _table("Reply models", list(found.get("reply_models", {}).items()), columns)
    if verdict := found.get("pretrained"):
        yield f"\nPretrained is worth it: {verdict['worth_it']} ({verdict['gain']:+.1f} points)"


def _table(title: str, rows: Sequence[tuple[str, Json]], columns: Sequence[str]) -> Iterator[str]:
    def cell(value: object) -> str:
        return "-" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)

    lines = [(title, list(columns)), *((name, [cell(row[key]) for key in columns]) for name, row in rows)]
    width = max(len(name) for name, _ in lines)
    if rows:
        yield ""
        for name, cells in lines:
            padded = (text.rjust(max(len(key), 6)) for text, key in zip(cells, columns, strict=True))
            yield "  ".join([name.ljust(width), *padded])
