"""A corpus as one table. An intent's replies stand beside its first utterances."""

import csv
import io
from collections.abc import Iterator
from datetime import datetime
from itertools import zip_longest

import orjson

from engine.corpus import Corpus
from engine.errors import FormatError
from engine.formats import grids, offsets
from engine.formats.draft import OUT_OF_SCOPE

_HEADER = ("text", "intent", "reply", "slots")


def _rows(corpus: Corpus) -> Iterator[tuple[str, ...]]:
    yield _HEADER
    groups = [(intent.name, intent.utterances, intent.replies) for intent in corpus.intents]
    if any(not utterance.test_only for utterance in corpus.out_of_scope):
        groups.append((OUT_OF_SCOPE, corpus.out_of_scope, ()))
    for name, utterances, replies in groups:
        trained = [utterance for utterance in utterances if not utterance.test_only]
        wordings = [reply.text for reply in replies if reply.outcome != "failure"]
        for utterance, wording in zip_longest(trained, wordings or [""]):
            spans = (
                orjson.dumps(offsets.write_spans(utterance)).decode() if utterance and utterance.spans else ""
            )
            yield utterance.text if utterance else "", name, wording or "", spans


def write_csv(corpus: Corpus) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(grids.guarded, row) for row in _rows(corpus))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a code page


def write_xlsx(corpus: Corpus) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # equal corpora give equal bytes
        sheet = workbook.add_worksheet("Utterances")
        as_text = workbook.add_format({"num_format": "@"})  # a cell stays text when it is edited, too
        bold = workbook.add_format({"bold": True})
        for column, width in enumerate((60, 28, 60, 40)):
            sheet.set_column(column, column, width, as_text)
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(_rows(corpus)):
            for column, cell in enumerate(row):
                if cell and sheet.write_string(number, column, cell, as_text if number else bold):
                    raise FormatError("This is more than a sheet holds. Export it as CSV.", code="too-large")
    return data.getvalue()
