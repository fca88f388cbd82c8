import pytest

from engine.documents import read
from engine.errors import DocumentError


def markdown(body):
    return read(f"<!doctype html><body>{body}</body>".encode(), filename="page.html").markdown.strip()


def test_the_site_around_a_page_is_dropped():
    page = """
        <header><a href="/">Shop</a><h1>Returns</h1></header><nav>Home</nav>
        <div class="cookie-banner">We use cookies.</div><script>track()</script>
        <ul><li><a href="/a">Bags</a><li><a href="/b">Shoes</a><li><a href="/c">Hats</a></ul>
        <p>Return <a href="/items">any item</a> within 30 days of its delivery to your door.</p>
        <aside>Our offers</aside><footer>All rights reserved</footer>
    """

    assert markdown(page) == "# Returns\n\nReturn any item within 30 days of its delivery to your door."


def test_only_the_main_part_is_read_where_one_is_marked():
    assert markdown("<p>Sale!</p><main><p>Open daily.</p><aside>But not on 1 May.</aside></main>") == (
        "Open daily.\n\nBut not on 1 May."
    )


def test_content_that_is_only_named_like_navigation_stays():
    assert markdown('<form><div id="menu"><p>Soup costs $4.</p></div></form>') == "Soup costs $4."


@pytest.mark.parametrize(
    "faq",
    [
        "<details><summary>Can I pay cash?</summary><p>Yes.</p></details>",
        "<dl><dt>Can I pay cash?</dt><dd>Yes.</dd></dl>",
        '<button aria-expanded="false">Can I pay cash?</button><div hidden>Yes.</div>',
        '<button class="accordion">Can I pay cash?</button><div style="display: none">Yes.</div>',
    ],
)
def test_a_folded_faq_becomes_headings_with_their_answers(faq):
    assert markdown(faq) == "###### Can I pay cash?\n\nYes."


def test_lists_keep_their_numbers_and_nesting():
    assert markdown("<ol start=3><li>Pack<ul><li>Tags<li>Box</ul><li>Post</ol>") == (
        "3. Pack\n   - Tags\n   - Box\n4. Post"
    )


def test_merged_cells_are_repeated_in_each_row():
    table = """<table><tr><th>Class<th>Route<th>Bag<tr><td rowspan=2>Economy<td>Home<td>15 kg
               <tr><td>Abroad | far<td>20<br>kg</table>"""

    assert markdown(table).splitlines()[2:] == [
        "| Economy | Home | 15 kg |",
        r"| Economy | Abroad \| far | 20 kg |",
    ]


def test_a_table_that_lays_out_the_page_is_not_a_table():
    page = "<table><tr><td><h2>Hours</h2><p>Open daily.</p><td>Call us.<tr><td>A<td>B</table>"

    assert markdown(page) == "## Hours\n\nOpen daily.\n\nCall us.\n\nA\n\nB"


def test_text_that_looks_like_markup_stays_text():
    assert markdown("<p># 2*3 &lt;script&gt; [a](b)</p>") == r"\# 2\*3 \<script> \[a](b)"


def test_the_title_element_names_a_page_without_a_heading():
    assert read(b"<html><title>Our\n hours</title><p>Open daily.", filename="x").title == "Our hours"


@pytest.mark.parametrize("shell", ["", "Loading…", "<noscript>Please enable JavaScript.</noscript>"])
def test_a_page_that_needs_javascript_says_so(shell):
    with pytest.raises(DocumentError, match="empty without JavaScript"):
        markdown(f'<div id="root">{shell}</div><script src="app.js"></script>')


@pytest.mark.parametrize("depth", [150, 5000])
def test_nesting_past_the_limit_is_refused(depth):
    with pytest.raises(DocumentError, match="more than 100 deep"):
        markdown("<div>" * depth + "Deep.")


def test_nesting_just_under_the_limit_is_read():
    assert markdown("<div>" * 97 + "Deep.") == "Deep."
