import io

import pytest
import xlsxwriter

from engine import limits
from engine.documents import read, read_folder
from engine.errors import DocumentError
from tests.engine.documents.files import archive

FEES = "| Bag | Fee |\n| --- | --- |\n| Small | 9 € |\n| Large | 20 € |\n"


def markdown(content, filename, **options):
    return read(
        content.encode() if isinstance(content, str) else content, filename=filename, **options
    ).markdown


def test_restructuredtext_keeps_headings_lists_tables_and_the_words_of_sphinx_markup():
    source = (
        "Fees\n====\n\n.. contents::\n\nBags\n----\n\n* One is free, see :ref:`the rules <rules>`.\n\n"
        "===== ====\nBag   Fee\n===== ====\nSmall 9 €\nLarge 20 €\n===== ====\n\n"
        ".. seealso::\n\n   Dogs fly free.\n"
    )

    found = read(source.encode(), filename="fees.rst")

    assert found.title == "Fees"
    assert (
        found.markdown == f"## Fees\n\n### Bags\n\n- One is free, see the rules.\n\n{FEES}\nDogs fly free.\n"
    )


def test_restructuredtext_reads_no_file_and_passes_no_html(tmp_path):
    (secret := tmp_path / "secret.svg").write_text("<p>hush</p>")
    source = (
        f"Open daily.\n\n.. include:: {secret}\n\n.. raw:: html\n\n   <p>hush</p>\n\n"
        f".. csv-table::\n   :file: {secret}\n\n.. image:: {secret}\n   :loading: embed\n"
    )

    assert markdown(source, "a.rst") == "Open daily.\n"


@pytest.mark.parametrize(
    ("data", "filename"),
    [
        ("Bag,Fee\nSmall,9 €\nLarge,20 €\n".encode(), "fees.csv"),
        ("\r\n;Bag;Fee;\r\n;;;\r\n;Small;9 €;\r\n;Large;20 €;\r\n".encode("cp1252"), "FEES.CSV"),
        ("Bag\tFee\nSmall\t9 €\nLarge\t20 €\n".encode("utf-16"), "fees.tsv"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(data, filename):
    assert markdown(data, filename) == FEES


def test_a_workbook_keeps_its_sheets_titles_and_questions():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for name, rows in {
            "Fees": [["Our fees"], [], ["Bag", "Fee"], ["Small", "9 €"], ["Large", "20 €"]],
            "Empty": [],
            "FAQ": [["Topic", "QUESTION", "Answer"], ["Pets", "Do dogs fly?", "Yes."]],
        }.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)

    found = read(data.getvalue(), filename="airline.xlsx")

    assert found.title == "Airline"
    assert (
        found.markdown
        == f"## Fees\n\n### Our fees\n\n{FEES}\n## FAQ\n\n#### Do dogs fly?\n\nYes.\n\nTopic: Pets\n"
    )


@pytest.mark.parametrize(
    ("text", "encoding", "meta", "content_type"),
    [
        ("返金は五日かかります。", "shift_jis", "<meta charset=Shift_JIS>", ""),
        ("Возврат за пять дней.", "koi8-r", "<meta charset=windows-1251>", "text/html; charset=KOI8-R"),
        (
            "Zwrot 5 zł.",
            "iso-8859-2",
            '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2">',
            "",
        ),
        ("Café “9 €”.", "cp1252", "<meta charset=ISO-8859-1>", ""),
        ("Café “9 €”.", "utf-8", "<meta charset=ISO-8859-1>", ""),
        ("Café “9 €”.", "cp1252", "<meta charset=nonsense>", ""),
    ],
)
def test_a_page_is_read_in_the_charset_that_it_declares(text, encoding, meta, content_type):
    page = f"<html><head>{meta}</head><p>{text}</p>".encode(encoding)

    assert markdown(page, "page", content_type=content_type) == f"{text}\n"


def test_a_zip_reads_like_its_folder_and_accounts_for_what_it_skips(tmp_path):
    parts = {"refunds/eu.md": "Five days.", "hours.txt": "Nine to five.", "logo.png": "x", "blank.txt": " "}
    (tmp_path / "a.ZIP").write_bytes(
        archive({f"docs/{name}": text for name, text in parts.items()} | {"__MACOSX/._a": "x"})
    )

    documents, errors = read_folder(tmp_path / "a.ZIP")

    assert [(one.id, one.collection) for one in documents] == [("hours", "hours"), ("refunds/eu", "refunds")]
    assert [(str(error).split(":")[0], error.code) for error in errors] == [
        ("docs/logo.png", "unsupported-type"),
        ("docs/blank.txt", "no-text"),
    ]


def test_a_zip_past_the_limits_is_refused_whole_or_by_the_file(tmp_path, monkeypatch):
    (tmp_path / "a.zip").write_bytes(archive({"big.txt": "a" * 2 * limits.MB, "small.txt": "Open daily."}))
    monkeypatch.setattr(limits, "SOURCE_BYTES", limits.MB)
    documents, errors = read_folder(tmp_path / "a.zip")
    assert ([one.id for one in documents], [error.code for error in errors]) == (["small"], ["too-large"])

    monkeypatch.setattr(limits, "ARCHIVE_UNPACKED_BYTES", limits.MB)
    with pytest.raises(DocumentError, match="unpacks to more than the limit of 1 MB"):
        read_folder(tmp_path / "a.zip")


def test_a_terminals_colour_codes_are_not_text():
    assert markdown("\x1b[1;32mOpen daily.\x1b[0m", "a.txt") == "Open daily.\n"


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("Bag,Fee,\n,Online,Desk", "| Bag | Fee (Online) | Fee (Desk) |"),
        ("Bag,Online,Desk\n,euros,euros", "| Bag | Online (euros) | Desk (euros) |"),
        ("Bag,Online,Desk\nTiny,free,free", "| Bag | Online | Desk |"),
    ],
)
def test_a_header_of_two_rows_names_each_column_and_a_row_of_words_is_no_header(top, names):
    table = f"{top}\nSmall,9,12\nLarge,20,25\n"

    assert read(table.encode(), filename="fees.csv").markdown.splitlines()[0] == names


TABLE = "Bag,Fee\nSmall,9 €\nLarge,20 €\n"


@pytest.mark.parametrize(
    ("saved", "notes"),
    [
        (f"```csv\n{TABLE}```\n", ""),
        (f"```\n{TABLE}", ""),
        (
            f"Sure, here it is:\n\n~~~csv\n{TABLE}~~~\nAnything else?",
            "Sure, here it is:\n\nAnything else?\n\n",
        ),
        (f"# Exported 2030-01-02\n{TABLE}", "Exported 2030-01-02\n\n"),
        (f"# Exported today, by Ann\n// In euros,\n{TABLE}", "Exported today, by Ann\n\nIn euros\n\n"),
        (f"Generated on 2 January 2030,\n{TABLE}", "Generated on 2 January 2030\n\n"),
    ],
)
def test_a_fence_a_comment_or_a_date_stamp_above_a_table_is_not_its_title(saved, notes):
    found = read(saved.encode(), filename="fees.csv")

    assert (found.title, found.markdown) == ("Fees", notes + FEES)


def test_a_title_below_a_comment_names_the_table():
    assert read(f"# Exported 2030-01-02\nBaggage,\n{TABLE}".encode(), filename="fees.csv").title == "Baggage"


@pytest.mark.parametrize("name", ["#", "# of bags"])
def test_a_header_may_start_with_a_number_sign(name):
    assert markdown(f"{name},Fee\n1,9 €\n".encode(), "fees.csv").splitlines()[0].endswith(f"{name} | Fee |")


def test_an_faq_is_not_named_after_its_first_question():
    assert read(b"Question,Answer\nWhen do you open?,At nine.\n", filename="help.csv").title == "Help"


def workbook(fill):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        fill(book, book.add_worksheet())
    return data.getvalue()


@pytest.mark.parametrize(
    ("number", "code", "language", "shown"),
    [
        (0.15, 9, "en", "15%"),
        (0.075, "0.0%", "en", "7.5%"),
        (1250.5, '"$"#,##0.00', "en", "$1,250.50"),
        (-5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "en", "-$5.00"),
        (9.9, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "en", "$9.90"),
        (1250.5, "#,##0.00\\ [$€-407]", "de", "1.250,50 €"),
        (2.5, '0" kg"', "en", "3 kg"),
        (2134, "00000", "en", "02134"),
        (1.5, "# ?/?", "en", "1.5"),
        (1500, "0.0E+00", "en", "1500"),
        (1500, '#,##0,"k"', "en", "1500"),
    ],
)
def test_a_workbooks_numbers_are_read_as_it_shows_them(number, code, language, shown):
    def fill(book, sheet):
        sheet.write_row(1, 1, ["Bag", "Fee"])
        sheet.write(2, 1, "Small")
        sheet.write_number(2, 2, number, book.add_format({"num_format": code}))

    assert markdown(workbook(fill), "a.xlsx", language=language).endswith(
        f"| Small | {shown} |\n".replace("| -", "| \\-")
    )


def test_a_workbooks_hidden_columns_are_not_read():
    def fill(book, sheet):
        for number, row in enumerate([("Bag", "Cost", "Fee"), ("Small", 2, "9 €"), ("Large", 3, "20 €")]):
            sheet.write_row(number, 0, row)
        sheet.set_column(1, 1, options={"hidden": True})

    assert markdown(workbook(fill), "a.xlsx") == FEES


def test_an_faq_sheet_may_have_a_comment_and_a_row_of_groups_above_its_header():
    rows = [["# Source: sales"], ["Asked", "Told"], ["Question", "Answer"], ["When?", "At nine."]]

    def fill(book, sheet):
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)

    found = read(workbook(fill), filename="help.xlsx")

    assert (found.title, found.markdown) == ("Help", "Source: sales\n\n## When?\n\nAt nine.\n")
