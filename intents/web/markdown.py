"""Shows a source's Markdown. Its HTML stays text, and it loads no pictures from elsewhere."""

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from engine.documents.extracted import PAGE_MARK

_MARKDOWN = MarkdownIt("js-default", {"inline_definitions": True}).disable("image")
_CITABLE = {"paragraph_open", "heading_open", "list_item_open", "tr_open", "fence", "code_block"}


def to_html(markdown: str, *, cited_line: int | None = None) -> SafeString:
    """The block that a passage's line points to gets the id and the class `cited`."""
    tokens = _MARKDOWN.parse(markdown)
    cited = None
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the content security policy refuses
        if token.type == "definition":
            page = PAGE_MARK.fullmatch(f"[{token.meta['label']}]: #")
            token.type, token.content = "html_block", f'<p class="page">Page {page[1]}</p>' if page else ""
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"  # the page has its own h1
        if token.type in _CITABLE and token.map and not token.hidden:
            token.attrs["dir"] = "auto"
            if cited_line and token.map[0] < cited_line:
                cited = token
    if cited:
        cited.attrs |= {"id": "cited", "class": "cited"}
    return mark_safe(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
