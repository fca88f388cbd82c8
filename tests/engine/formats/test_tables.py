import io
from datetime import date

import pytest
import xlsxwriter

from engine.formats.receipt import Columns
from tests.engine.formats.reading import read, refusal, sample

ORDERS = ["un café à Orléans", "tea; no milk, thanks"]


def workbook(**sheets):
    with xlsxwriter.Workbook(data := io.BytesIO(), {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


@pytest.mark.parametrize(
    "table",
    [
        'text;intent\nun café à Orléans;order\n"tea; no milk, thanks";order',
        "text\tintent\nun café à Orléans\torder\ntea; no milk, thanks\torder\n",
        'sep=|\nIntent | TEXT \norder|un café à Orléans\norder|"tea; no milk, thanks"\n',
        'Our phrases\n\ntext,intent,\n,,\nun café à Orléans,order,\n\n"tea; no milk, thanks", order,\n',
        'Label,Weight,Utterance\norder,1,un café à Orléans\nORDER,2,"tea; no milk, thanks"\n',
        'intent,example\norder,un café à Orléans\n,"tea; no milk, thanks"\n',
        'un café à Orléans,order\n"tea; no milk, thanks",order\n',
        workbook(
            Notes=[], Data=[["Our phrases"], [], ["", "Text", "Intent"], *(["", t, "order"] for t in ORDERS)]
        ),
        [{"text": text, "label": "order"} for text in ORDERS],
    ],
    ids=["semicolons", "tabs", "sep", "title", "case", "named once", "no header", "xlsx", "json"],
)
def test_a_table_as_people_save_it(table):
    found = read({"a.csv" if isinstance(table, str) else "a": table})

    assert (list(found.intents), found.said("order")) == (["order"], ORDERS)


def test_questions_that_share_an_answer_are_one_intent():
    found = sample("faq.tsv")

    assert found.said("do_you_ship_to_málaga") == ["Do you ship to Málaga?", "Do you ship abroad?"]
    assert found.replies("when_are_you_open") == ["From 9:30; never on Sundays."]


def test_questions_and_answers_as_json_lines():
    found = read({"a.jsonl": '{"question": "Open?", "answer": "At 9."}\noops\n{"question": "Shut?"}\n'})

    assert (found.replies("open"), len(found.skipped)) == (["At 9."], 2)


def test_a_name_in_another_case_is_reported_and_one_that_looks_the_same_is_not():
    found = read({"a.csv": "text,intent\none,café au\ntwo,cafe\u0301\u00a0au\nthree,Café au\n"})

    assert found.said("café au") == ["one", "two", "three"]
    assert [problem.where for problem in found.receipt.altered] == ["line 4"]


def test_a_name_with_a_full_stop_or_in_wide_letters_is_the_same_intent():
    found = read({"a.csv": "text,intent\none,order\ntwo,Order.\nthree,ｏｒｄｅｒ\n"})

    assert (found.said("order"), len(found.receipt.altered)) == (["one", "two", "three"], 2)


def test_numbers_dates_and_truths_in_a_workbook_read_as_they_show():
    cells = [7, 2.5, True, date(2030, 3, 4)]

    found = read({"a.xlsx": workbook(Data=[["text", "intent"], *([cell, "i"] for cell in cells)])})

    assert found.said("i") == ["7", "2.5", "TRUE", "2030-03-04"]


def test_a_stray_quote_never_swallows_the_next_rows():
    found = read({"a.csv": 'text,intent\n"5 inch,size\nsmall,size\n"one\nmore",size\nbig,size\n'})

    assert found.said("size") == ['"5 inch', "small", "one\nmore", "big"]


def test_bad_rows_are_skipped_with_their_lines():
    found = read({"a.csv": "text,intent\nhi,greet\nhi,greet\ntea, no milk,order\nlost,\nyo,greet\n"})

    assert (found.said("greet"), list(found.skipped)) == (["hi", "yo"], ["line 3", "line 4", "line 5"])


def test_doubtful_columns_are_asked_about_and_then_obeyed():
    files = {"a.csv": "We open at nine.,opening hours please\nIt takes a week.,delivery time\n"}
    error = refusal(files)
    assert (error.code, error.table.rows[1]) == ("ambiguous-columns", ("It takes a week.", "delivery time"))

    found = read(files, columns={"a.csv": Columns(("reply", "text"), header=False)})

    assert found.replies("delivery_time") == ["It takes a week."]


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("hello\ngoodbye\n", "one-column"),
        ("question;answer\nWhy?;Because\nit\nruns\non\n", "broken-rows"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "not-text"),
        (workbook(Data=[["text"]])[:-30], "bad-zip"),
    ],
    ids=lambda value: value if isinstance(value, str) and "-" in value else "",
)
def test_an_unusable_table_is_refused_with_the_cause(table, code):
    assert refusal({"a.csv": table}).code == code
