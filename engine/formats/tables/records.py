"""A table's rows as utterances and replies, once its columns are known."""

import orjson

from engine.corpus import Reply, Utterance
from engine.errors import FormatError
from engine.formats import held_out, marks, offsets
from engine.formats.builder import Builder
from engine.formats.draft import Draft, identity, named_after
from engine.formats.file import is_too_deep
from engine.formats.receipt import Columns
from engine.formats.record import Record
from engine.formats.tables.table import Row, Table
from engine.text import markup


def read(table: Table, chosen: Columns, builder: Builder) -> None:
    texts, intents, replies, slots = (
        [at for at, role in enumerate(chosen.roles) if role == wanted]
        for wanted in ("text", "intent", "reply", "slots")
    )
    rows = table.rows[chosen.header :]
    if replies:
        _require_whole_answers(table, rows)
    is_named_once = bool(intents) and _is_named_once(rows, intents[0])
    questions = _Questions(builder)
    header = table.rows[0].cells if chosen.header else None
    split = header.index(key) if header and (key := held_out.split_column(header)) else None
    name = ""
    for row in rows:
        cells, where = row.cells, table.at(row)
        if cells == header:
            builder.leave(where, "It repeats the header.")
            continue
        if any(cells[table.width :]):
            builder.skip(where, "It has more cells than the table. Put quotes around text with a separator.")
            continue
        cells = cells + [""] * (table.width - len(cells))
        if split is not None:
            builder.held_out.add_record(where, table.name, cells[split])
        said = [cells[at] for at in texts if cells[at]]
        wordings = [marks.braced(cells[at]) for at in replies if cells[at]]
        if intents:
            name = cells[intents[0]] or (name if is_named_once else "")
        if name:
            # People vary the case as they type; an export, which has a column for slots, means it.
            draft = builder.label(name, where, any_case=not slots)
        elif said and wordings:
            draft = questions.intent(said[0], wordings[0], where)
        else:
            missing = "intent" if intents else "answer" if said else "question"
            builder.skip(where, f"The {missing} is empty. Fill it in, or remove the row.")
            continue
        if not draft:
            continue
        if not said and not wordings:
            builder.leave(where, "It has no text, so it only names the intent.")
        for text in said:
            # With a column for slots, brackets in the text are only brackets.
            utterance = _marked(text, cells[slots[0]], where, builder) if slots else markup.read(text)
            builder.add_example(draft, utterance, where)
        for reply in map(Reply, wordings):
            if identity(reply) not in draft.replies:
                builder.add_reply(draft, reply, where)


def _require_whole_answers(table: Table, rows: list[Row]) -> None:
    """The tail of a broken answer may hold a separator and pass for a question, so none can be trusted."""
    loose = [row for row in rows if len(row.cells) == 1]
    if len(loose) > max(2, len(rows) // 10):
        raise FormatError(
            f"{table.name}: {len(loose):,} lines have no separator, the first at {table.at(loose[0])}. "
            "Answers seem to run over line breaks without quotes. Put each on one line, or in double quotes.",
            code="broken-rows",
        )


def _is_named_once(rows: list[Row], column: int) -> bool:
    """People often write an intent beside its first utterance only."""
    names = [row.cells[column] for row in rows if len(row.cells) > column and row.cells[column]]
    return len(set(names)) == len(names) <= len(rows) / 2


def _marked(text: str, cell: str, where: str, builder: Builder) -> Utterance:
    try:
        entries = orjson.loads(cell) if cell and not is_too_deep(cell.encode()) else None
    except orjson.JSONDecodeError:
        builder.skip(f"{where}, slots", "This is not a list of slots as exported. Correct or empty the cell.")
        entries = None
    return Utterance(
        text, offsets.read_spans(Record({"slots": entries}, where, builder), text) if entries else ()
    )


class _Questions:
    """Questions that share an answer are one intent, named after the first of them."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._by_answer: dict[str, Draft | None] = {}
        self._by_question: dict[str, Draft | None] = {}

    def intent(self, question: str, answer: str, where: str) -> Draft | None:
        if answer not in self._by_answer:
            if question not in self._by_question:
                name = named_after(question, taken=self._builder.drafts)
                if draft := self._builder.intent(name, where):
                    draft.describe(question)
                self._by_question[question] = draft
            self._by_answer[answer] = self._by_question[question]
        return self._by_answer[answer]
