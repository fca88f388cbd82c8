import pytest

from engine import limits
from engine.documents import read
from engine.errors import DocumentError
from tests.engine.documents.files import archive, docx, paragraph, table


def test_structure_is_kept_without_the_header_and_the_table_of_contents():
    data = docx(
        paragraph("Returns", "Title"),
        paragraph("Fees 2", "Contents"),
        paragraph("Fees", "H2"),
        paragraph("Your receipt", "Bullet"),
        paragraph("Photo ID", "Bullet"),
        table(("Service", "Price"), ("Courier", "$12")),
    )

    extracted = read(data, filename="x.docx")

    assert extracted.title == "Returns"
    assert extracted.markdown == (
        "# Returns\n\n## Fees\n\n- Your receipt\n- Photo ID\n\n"
        "| Service | Price |\n| --- | --- |\n| Courier | $12 |\n"
    )


@pytest.mark.parametrize("size", [limits.SOURCE_BYTES + 1, 20 * limits.MB])
def test_a_zip_bomb_is_refused(size):
    with pytest.raises(DocumentError, match="unpacks to more than"):
        read(archive({"word/document.xml": " " * size}), filename="x.docx")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (docx(paragraph("Cut short"))[:200], "damaged"),
        (archive({"word/document.xml": "<w:document"}), "damaged"),
        (archive({"xl/workbook.xml": "<workbook/>"}), "not-xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "unsupported-type"),
        (docx(), "no-text"),
    ],
    ids=["cut short", "bad XML", "spreadsheet", "Word 97", "empty"],
)
def test_an_unreadable_file_is_refused_with_its_cause(data, code):
    with pytest.raises(DocumentError) as caught:
        read(data, filename="x.docx")

    assert caught.value.code == code


def test_text_that_word_hides_is_not_read():
    runs = [("", "Refunds take "), ("<w:vanish/>", "in truth 30, "), ('<w:vanish w:val="0"/>', "5 days.")]
    body = "".join(f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>" for look, text in runs)

    assert read(docx(f"<w:p>{body}</w:p>"), filename="a.docx").markdown == "Refunds take 5 days.\n"
