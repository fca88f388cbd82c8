"""A web page's own content, without the site around it."""

import re
import textwrap
from typing import Any

import lxml.html
from lxml import etree
from markdownify import MarkdownConverter

from engine import limits
from engine.documents.extracted import Extracted, escape, table
from engine.errors import DocumentError

Element = Any  # lxml's stubs leave out its HTML elements

_NEVER_TEXT = (
    "//head | //script | //style | //noscript | //template | //svg | //iframe | //object | //canvas"
    " | //img | //select | //textarea | //input | //dialog | //nav"
)
_SITE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar"}
_SITE_NAMES = re.compile(
    r"(?:(?:site|main|top|global|page)[-_]?)?(?:nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?|toc)"
    r"|(?:site|global)[-_]?header|skip[-_]?(?:link|nav|to).*|(?:cookies?|consent)[-_]?(?:banner|bar|notice|popup)"
    r"|headerlink|sr-only|visually-?hidden|mw-editsection",
    re.IGNORECASE,
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_AT_HEADING = "|".join(f"ancestor::{tag}|.//{tag}" for tag in _HEADINGS)
_WIDEST_SPAN = 50
_LOADING_WORDS = 12  # a shell says no more than "Loading…" or "Please enable JavaScript"


def read(content: str) -> Extracted:
    page = _parse(content)
    title = page.findtext("head/title") or ""
    scripted = page.find(".//script") is not None
    _drop(page.xpath(_NEVER_TEXT))
    body = _main(page)
    _drop(_site_furniture(body))
    words = _text(body)
    if (
        scripted
        and len(words.split()) <= _LOADING_WORDS
        and re.search(r"^\W*$|loading|javascript", words, re.I)
    ):
        message = "The page is empty without JavaScript. Print it to PDF in your browser, or paste its text."
        raise DocumentError(message, "needs-javascript")
    heading = body.find(".//h1")
    return Extracted(title if heading is None else _text(heading) or title, _markdown(body))


def to_markdown(fragment: str) -> str:
    """For HTML that is all content."""
    page = _parse(fragment)
    _drop(page.xpath(_NEVER_TEXT))
    return _markdown(page)


def links(content: str) -> tuple[str, list[str]]:
    """The page's base address, if it names one, and the links that it lets crawlers follow."""
    page = _parse(content)
    return page.xpath("string(//base/@href)"), page.xpath("//a[not(contains(@rel, 'nofollow'))]/@href")


def _parse(content: str) -> Element:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(content.encode(errors="replace"), parser)
    if page is None:
        return lxml.html.Element("html")
    etree.strip_tags(page, "font")  # old pages never close them, and so nest without meaning to
    if page.xpath("/*" * (limits.NESTING + 1)):
        message = f"Its elements nest more than {limits.NESTING} deep. Print it to PDF, or paste its text."
        raise DocumentError(message, "too-deep")
    return page


def _text(element: Element) -> str:
    return " ".join(element.text_content().split())


def _drop(elements: list[Element]) -> None:
    for element in elements:
        element.drop_tree()


def _main(page: Element) -> Element:
    marked = [element for element in page.xpath("//main | //*[@role='main']") if _text(element)]
    return marked[0] if len(marked) == 1 else page


def _site_furniture(body: Element) -> list[Element]:
    """Hidden elements stay: that is where an FAQ keeps its folded answers."""
    whole = len(body.text_content())
    found = []
    for element in body.iterdescendants():
        names = [*element.get("class", "").split(), element.get("id", "")]
        if element.get("role") in _SITE_ROLES or _is_link_list(element):
            found.append(element)
        elif element.tag in ("header", "footer", "aside"):
            inside = element.xpath(
                "ancestor::*[self::main or self::article or self::section or @role='main']"
            )
            if not inside and element.tag == "header":
                found.extend(child for child in element if not child.xpath("descendant-or-self::h1"))
            elif not inside:
                found.append(element)
        elif any(map(_SITE_NAMES.fullmatch, names)) and _looks_like_furniture(element, whole):
            found.append(element)
    return found


def _looks_like_furniture(element: Element, page_characters: int) -> bool:
    """A name alone proves nothing: a restaurant's page has a "menu" too."""
    if element.tag in (*_HEADINGS, "body") or element.xpath(".//h1"):
        return False
    if _link_share(element) > 0.5:
        return True
    named_menu = "menu" in f"{element.get('class')} {element.get('id')}".lower()
    return not named_menu and len(element.text_content()) < page_characters / 2


def _is_link_list(element: Element) -> bool:
    return element.tag == "ul" and len(element) > 2 and _link_share(element) > 0.95


def _link_share(element: Element) -> float:
    links = element.xpath(".//a[@href and not(starts-with(@href, 'mailto:') or starts-with(@href, 'tel:'))]")
    linked = sum(len("".join(link.text_content().split())) for link in links)
    return linked / max(1, len("".join(element.text_content().split())))


def _markdown(body: Element) -> str:
    for question in body.xpath(".//summary | .//dt | .//button[@aria-expanded or contains(., '?')]"):
        if not question.xpath(_AT_HEADING):
            question.tag = "h6"
    for definition in body.xpath(".//dd | .//details | .//address"):
        definition.tag = "div"
    _drop(body.xpath(f".//button[not({_AT_HEADING})]"))
    for grid in reversed(body.xpath(".//table")):
        _flatten(grid)
    for numbered in body.iter("ol"):
        start = numbered.get("start", "")[:8]
        for number, item in enumerate(numbered.findall("li"), int(start) if start.isdecimal() else 1):
            item.set("data-bullet", f"{number}. ")
    html = lxml.html.tostring(body, encoding="unicode", with_tail=False)
    converter = _Converter(heading_style="atx", strip=["a"], bs4_options="lxml")
    return re.sub(r"\n{3,}", "\n\n", converter.convert(html))


def _flatten(grid: Element) -> None:
    """Replace a table of data by its Markdown, and a table that only lays out the page by its content."""
    rows = _rows(grid)
    layout = grid.get("role") == "presentation" or grid.xpath(".//*[@data-markdown] | .//td//h1 | .//td//h2")
    if layout or len(rows) < 2 or len(rows[0]) < 2:
        for part in grid.iter("table", "thead", "tbody", "tfoot", "tr", "td", "th"):
            part.tag = "div"
        return
    caption = [escape(_text(caption)) for caption in grid.findall("caption")]
    while len(rows) > 2 and len(set(rows[0])) == 1:  # a title across all columns
        caption.append(escape(rows.pop(0)[0]))
    if len(rows[0]) == 2 and grid.xpath("(./tr | ./*/tr)[1][th and td]") and rows[0][0]:
        rows.insert(0, ["", ""])  # names down the side, and none on top
    grid.clear(keep_tail=True)
    grid.set("data-markdown", "\n\n".join([*caption, table(rows)]))


def _rows(grid: Element) -> list[list[str]]:
    """A merged cell's text is repeated, so that each row can be read alone."""
    rows = grid.xpath("./tr | ./*/tr")
    cells: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row.xpath("./td | ./th"):
            while column in cells[number]:
                column += 1
            for line_end in cell.iter("br", "p", "li", "div"):
                line_end.tail = " " + (line_end.tail or "")
            columns = range(column, column + _span(cell, "colspan"))
            for below in cells[number : number + _span(cell, "rowspan")]:
                below.update(dict.fromkeys(columns, _text(cell)))
    width = min(_WIDEST_SPAN * 4, max(map(len, cells), default=0))
    return [[row.get(column, "") for column in range(width)] for row in cells if any(row.values())]


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "").strip()[:4]
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: Any) -> str:
        return escape(text)

    def convert_li(self, el: Any, text: str, parent_tags: Any) -> str:
        """The library's own counts all earlier items for each, which is slow in a long list."""
        bullet = el.get("data-bullet", "- ")
        return f"{bullet}{textwrap.indent(text, ' ' * len(bullet)).strip()}\n" if text.strip() else ""

    def convert_table(self, el: Any, text: str, parent_tags: Any) -> str:
        return f"\n\n{el.get('data-markdown', text)}\n\n"
