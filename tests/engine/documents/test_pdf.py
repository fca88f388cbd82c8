from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import limits
from engine.corpus import Document
from engine.documents import read
from engine.errors import DocumentError
from engine.retrieval import Index
from tests.engine.documents.files import line, pdf


def blocks(*pages):
    return read(pdf(*pages), filename="policy.pdf").markdown.strip().split("\n\n")


def answer(data, question):
    extracted = read(data, filename="policy.pdf")
    return Index.build([Document("policy", extracted.title, extracted.markdown)]).answer(question)


def test_headings_paragraphs_and_lists_are_kept():
    page = [
        line("Returns", 680, size=20),
        line("You can return any unused item to one of our shops in", 650),
        line("London within 30 days.", 637),
        line("What to bring", 610, bold=True),
        line("• Your receipt", 590),
        line("• Photo ID", 577),
    ]

    assert blocks(page) == [
        "[page 1]: #",
        "# Returns",
        "You can return any unused item to one of our shops in London within 30 days.",
        "## What to bring",
        "- Your receipt",
        "- Photo ID",
    ]
    assert read(pdf(page), filename="x.pdf").title == "Returns"


def test_lines_indented_after_a_colon_are_a_list():
    page = [
        line("Please bring all of these with you:", 650),
        line("Receipt", 625, x=100),
        line("ID", 612, x=100),
    ]

    assert blocks(page)[2:] == ["- Receipt", "- ID"]


def test_a_table_keeps_its_columns_and_its_empty_cells():
    rows = [("Service", "Time", "Price"), ("Standard post", "5 days", "$5"), ("Shop", "", "Free")]
    page = [
        line(cell, 650 - 18 * row, x=72 + 130 * column)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell
    ]

    assert blocks(page)[1].splitlines()[2:] == ["| Standard post | 5 days | $5 |", "| Shop |  | Free |"]


def test_control_characters_do_not_shift_the_places_of_later_words():
    page = [line("Prices" + r"\003" * 9, 680), line("Shop", 650), line("Free", 650, x=202)]
    page += [line("Post", 632), line("$5", 632, x=202), line("Courier", 614), line("$9", 614, x=202)]

    assert blocks(page)[-1].splitlines()[2:] == ["| Post | $5 |", "| Courier | $9 |"]


def test_running_headers_and_footers_go_and_page_numbers_reach_the_passage():
    facts = ["Parcels arrive in 3 days.", "Refunds take 14 days.", "Gift cards never expire."]
    pages = [
        [line("Acme handbook", 760), line(fact, 600), line(f"Confidential, sheet {number}", 30)]
        for number, fact in enumerate(facts, 1)
    ]

    assert [block for block in blocks(*pages) if not block.startswith("[page")] == facts
    passage = answer(pdf(*pages), "how long do refunds take").passage
    assert (passage.text, passage.page) == ("Refunds take 14 days.", 2)


def test_lines_near_the_edge_that_differ_only_in_a_figure_are_not_a_header():
    pages = [[line(f"The fee is ${fee}.", 740)] for fee in (10, 25, 40)]

    assert blocks(*pages)[1::2] == ["The fee is $10.", "The fee is $25.", "The fee is $40."]


def test_a_sentence_that_goes_on_overleaf_stays_whole():
    assert blocks([line("Refunds reach your card", 120)], [line("within 14 days. Cash is faster.", 680)]) == [
        "[page 1]: #",
        "Refunds reach your card within 14 days.",
        "[page 2]: #",
        "Cash is faster.",
    ]


def test_a_word_broken_at_a_line_end_is_mended_unless_it_is_a_compound():
    page = [
        line("Some fares are non-refundable, and a can-", 650),
        line("cellation then costs the fare. Fees are non-", 637),
        line("refundable too.", 624),
    ]

    assert blocks(page)[1] == (
        "Some fares are non-refundable, and a cancellation then costs the fare. Fees are non-refundable too."
    )


def test_ligatures_do_not_break_words():
    result = answer(pdf([line("Certiﬁed ofﬁce copies cost $9.", 600)]), "certified office copies")

    assert (result.answered, result.passage.text) == (True, "Certified office copies cost $9.")


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (pdf(["q 200 0 0 50 72 600 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"]), "no-text", "text version"),
        (pdf([line("1", 30)], [line("2", 30)]), "no-text", "scan"),
        (pdf([line("Secret", 600)], locked=True), "password-protected", "password"),
        (pdf([line("Cut short", 600)])[:60], "damaged", "damaged"),
        (pdf(*[[]] * (limits.SOURCE_PAGES + 1)), "too-many-pages", "2,000 pages"),
    ],
    ids=["picture", "page numbers only", "locked", "cut short", "too long"],
)
def test_an_unreadable_pdf_is_refused_with_its_cause(data, code, words):
    with pytest.raises(DocumentError, match=f"^policy.pdf: .*{words}") as caught:
        read(data, filename="policy.pdf")

    assert caught.value.code == code


def test_threads_can_read_at_once():
    files = [pdf([line(f"Room {number} is free.", 600)]) for number in range(20)]

    with ThreadPoolExecutor(4) as pool:
        texts = [found.markdown for found in pool.map(lambda data: read(data, filename="a.pdf"), files)]

    assert texts == [f"[page 1]: #\n\nRoom {number} is free.\n" for number in range(20)]


@pytest.mark.parametrize("repeated", [[], [("Zone", "Price")]], ids=["without names", "with names"])
def test_a_table_that_goes_on_overleaf_keeps_its_column_names(repeated):
    pages = [
        [line(cell, 720 - 18 * y, x=72 + 200 * x) for y, row in enumerate(rows) for x, cell in enumerate(row)]
        for rows in ([("Zone", "Price"), ("Europe", "$5")], [*repeated, ("Asia", "$9"), ("Africa", "$8")])
    ]

    assert blocks(*pages)[3] == "| Zone | Price |\n| --- | --- |\n| Asia | $9 |\n| Africa | $8 |"


def test_a_header_that_names_the_chapter_beside_the_page_number_goes():
    pages = [
        [line(chapter, 760), line(str(number), 760, x=520), line("Some text.", 600)]
        for number, chapter in enumerate(["Fees", "Refunds", "Returns"], 7)
    ]

    assert blocks(*pages)[1::2] == ["Some text."] * 3
