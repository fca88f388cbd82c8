import pytest

from engine.retrieval.sentences import Block, blocks


def sentences(markdown, language="en"):
    return [sentence for block in blocks(markdown, language) for sentence in block.sentences]


def test_a_block_knows_its_line_page_headings_and_lead_in():
    markdown = "# Shop\n\n[page 4]: #\n\n## Old\n\n## Returns\n\nBring these:\n\n- A **receipt**\n"

    assert list(blocks(markdown, "en")) == [
        Block(("Bring these:",), 9, 4, ("Shop", "Returns")),
        Block(("A receipt",), 11, 4, ("Shop", "Returns"), is_item=True, lead_in="Bring these:"),
    ]


def test_a_wrapped_line_an_abbreviation_and_a_price_end_no_sentence():
    assert sentences("Ask Dr. Lee for the\nfee of $2.50. It is due today.") == [
        "Ask Dr. Lee for the fee of $2.50.",
        "It is due today.",
    ]


def test_markup_comments_and_what_is_struck_out_are_not_text():
    markdown = (
        "It costs ~~$9~~ $5, [see here](https://example.com).\n\n<!-- draft -->\n\n<div>A &amp; B</div>"
    )

    assert sentences(markdown) == ["It costs $5, see here.", "A & B"]


@pytest.mark.parametrize("seam", ["\n", "; ", ", ", " ", ""])
def test_a_text_that_never_ends_is_parted_and_nothing_is_lost(seam):
    text = seam.join(f"item{number}" for number in range(800))

    parts = sentences(text)

    assert max(map(len, parts)) <= 302
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_a_document_of_headings_alone_still_has_text():
    assert sentences("# Closed on Sundays") == ["Closed on Sundays"]
