"""The command that writes a corpus in another format."""

from pathlib import Path
from typing import Annotated

import orjson
from typer import Argument, Option

from engine.cli import progress
from engine.cli.building import SHOWN_PROBLEMS, CorpusPath
from engine.errors import FormatError


def convert(
    path: CorpusPath,
    out: Annotated[Path, Argument(metavar="OUT", help="The file to write.")],
    to: Annotated[
        str, Option(metavar="FORMAT", help="nlg_intents, jsonl, csv, xlsx, rasa or neuralnine.")
    ] = "nlg_intents",
    language: Annotated[
        str | None, Option(metavar="CODE", help="Of the corpus, if it has none or several.")
    ] = None,
    columns: Annotated[
        str | None, Option(metavar="ROLES", help="Of a table, in order, such as intent,,text or text,reply.")
    ] = None,
    header: Annotated[bool, Option(help="With --columns: whether the first row names them.")] = True,
    as_json: Annotated[bool, Option("--json", help="Print the whole receipt as JSON.")] = False,
) -> None:
    """Write a corpus in another format, and print what was kept, changed and skipped."""
    from engine import formats
    from engine.formats.receipt import ANY_TABLE, Columns
    from engine.formats.writers import WRITERS

    if not (writer := WRITERS.get(to.lower())):
        raise FormatError(f"{to!r} is not a format. Choose one of {', '.join(WRITERS)}.", "unknown-format")
    if out.exists() and path.exists() and out.samefile(path):
        raise FormatError(f"{out} is the corpus itself. Give another file to write.", code="same-file")
    roles = tuple(role.strip().lower() for role in columns.split(",")) if columns else ()
    chosen = {ANY_TABLE: Columns(roles, header)} if roles else None
    corpus, receipt = formats.read_path(path, language=language, columns=chosen)
    data = writer.write(corpus)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(data)
    losses = writer.losses(corpus)
    if as_json:
        print(orjson.dumps(receipt.to_json() | {"losses": losses}, option=orjson.OPT_INDENT_2).decode())
        return
    print(
        f"Read {formats.LABELS[receipt.format]}. Intents: {receipt.intents:,}. Utterances: "
        f"{receipt.utterances:,}. Replies: {receipt.replies:,}. Slot types: {receipt.slot_types:,}."
    )
    for title, lines in (
        ("Skipped", [f"{problem.where}: {problem.why}" for problem in receipt.skipped]),
        ("Changed", [f"{problem.where}: {problem.why}" for problem in receipt.altered]),
        ("To do", [f"{todo.intent or todo.where}: {todo.what}" for todo in receipt.todos]),
    ):
        for line in lines[:SHOWN_PROBLEMS]:
            print(f"{title}: {line}")
        if len(lines) > SHOWN_PROBLEMS:
            print(f"{title}: {len(lines) - SHOWN_PROBLEMS:,} more, which --json lists.")
    if losses:
        print(f"{writer.label} cannot hold: {', '.join(losses)}.")
    progress.say(f"Wrote {out}.")
