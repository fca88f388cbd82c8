"""Markdown is kept as written, but for its front matter."""

import re

from engine.documents.extracted import PAGE_MARK, Extracted

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n([\w-]+ *[:=].*?)\n\1 *(?:\n|\Z)", re.DOTALL)
_TITLE_FIELD = re.compile(r"^title *[:=](.*)", re.MULTILINE)
_HEADING = re.compile(r"\s*(?:#{1,6}[ \t]+(.+)|(\S.*)\n(?:=+|-+) *$)", re.MULTILINE)


def read(content: str) -> Extracted:
    if front := _FRONT_MATTER.match(content):
        title = _TITLE_FIELD.search(front[2])
        return Extracted(title[1].strip(" \"'") if title else "", content[front.end() :])
    return Extracted("", content)


def first_heading(markdown: str) -> str:
    """The plain text of the heading that a document opens with, if it opens with one."""
    from markdown_it import MarkdownIt

    heading = _HEADING.match(PAGE_MARK.sub("", markdown[:2000]))
    if not heading:
        return ""
    inline = MarkdownIt().parse(heading[0].strip())[1]
    return "".join(part.content for part in inline.children or () if part.type in ("text", "code_inline"))
