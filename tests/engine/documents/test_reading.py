import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import limits
from engine.documents import read, read_folder
from engine.documents.extracted import escape
from engine.errors import DocumentError
from engine.retrieval.sentences import blocks
from tests.engine.documents.files import docx, line, paragraph, pdf


@pytest.mark.parametrize(
    "data",
    [
        pdf([line("Open daily.", 600)]),
        docx(paragraph("Open daily.")),
        b"<html><p>Open daily.",
        b"Open daily.",
    ],
    ids=["pdf", "docx", "html", "text"],
)
@pytest.mark.parametrize("filename", ["a.pdf", "a.DOCX", "a.html", "a.md", "a.txt", "a"])
def test_content_counts_before_the_suffix(data, filename):
    assert read(data, filename=filename).markdown.splitlines()[-1] == "Open daily."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end_reads_alike(encoding, line_end):
    data = "# Café\n\nUn thé coûte 3\xa0€.\n".replace("\n", line_end).encode(encoding)

    extracted = read(data, filename="a.md")

    assert (extracted.title, extracted.markdown) == ("Café", "# Café\n\nUn thé coûte 3 €.\n")


def test_front_matter_gives_the_title_and_is_dropped():
    extracted = read(b'---\nlayout: page\ntitle: "Our hours"\n---\nOpen daily.', filename="a.md")

    assert (extracted.title, extracted.markdown) == ("Our hours", "Open daily.\n")


def test_a_document_without_a_heading_is_named_after_its_file():
    assert read(b"Open daily.", filename="opening_hours.txt").title == "Opening hours"


def test_plain_text_shows_its_structure_by_its_lines():
    text = (
        "Returns\n=======\n\n"
        "You can return any unused item to one of our shops in\nLondon within 30 days.\n\n"
        "What to bring\n\n• Receipt\n2) Photo ID\n\n"
        "Phone: 555 0100\nCode: *21#\n\nDay\tHours\nMonday\t9 to 5\n"
    )

    assert read(text.encode(), filename="a.txt").markdown.split("\n\n") == [
        "# Returns",
        "You can return any unused item to one of our shops in London within 30 days.",
        "## What to bring",
        "- Receipt",
        "2. Photo ID",
        "Phone: 555 0100",
        r"Code: \*21#",
        "| Day | Hours |\n| --- | --- |\n| Monday | 9 to 5 |\n",
    ]


def test_facts_typed_without_full_stops_are_not_headings():
    text = "Refunds take 14 days\n\nDelivery is free for members\n\nWe never open on Sundays\n"

    assert read(text.encode(), filename="a.txt").markdown == text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab1 #*_`[]()<>&;|\\-+=~/", max_size=12).map(lambda text: " ".join(f"{text} z".split())))
def test_escaped_text_is_indexed_as_it_was_typed(text):
    assert [block.sentences for block in blocks(escape(text), "en")] == [(text,)]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "no-text"),
        (b" \r\n---\n", "no-text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(128)), "unsupported-type"),
        (b"a" * (limits.SOURCE_BYTES + 1), "too-large"),
    ],
    ids=["empty", "blank", "picture", "large"],
)
def test_what_has_no_text_or_too_much_is_refused(data, code):
    with pytest.raises(DocumentError, match=r"^a\.txt: ") as caught:
        read(data, filename="a.txt")

    assert caught.value.code == code


def test_a_folder_keeps_namesakes_apart_and_reports_what_it_cannot_read(tmp_path):
    names = [
        "refunds.md",
        "refunds.txt",
        "hours.MD",
        "eu/refunds.md",
        "us/west/refunds.md",
        ".git/x.md",
        "logo.png",
    ]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Some text.")
    (tmp_path / "empty.md").touch()

    documents, errors = read_folder(tmp_path)

    assert {document.id: document.collection for document in documents} == {
        "eu/refunds": "eu",
        "hours": "hours",
        "refunds.md": "refunds",
        "refunds.txt": "refunds",
        "us/west/refunds": "us",
    }
    assert [(str(error).split(":")[0], error.code) for error in errors] == [
        ("empty.md", "no-text"),
        ("logo.png", "unsupported-type"),
    ]


def test_one_file_can_stand_for_a_folder(tmp_path):
    (tmp_path / "hours.text").write_text("Open daily.")

    (document,), errors = read_folder(tmp_path / "hours.text")

    assert (document.id, document.markdown, errors) == ("hours", "Open daily.\n", [])


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(DocumentError, match="does not exist"):
        read_folder(tmp_path / "nowhere")
