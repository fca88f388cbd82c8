"""Cut a document's Markdown into what an answer is made of: sentences, list items and table rows."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

import sentencex  # type: ignore[import-untyped]
from markdown_it import MarkdownIt
from markdown_it.token import Token

from engine.documents.extracted import PAGE_MARK

_LONGEST_CHARACTERS = 700
_HEADING_CHARACTERS = 200
_SEAMS = (r"\n", r"(?<=[.!?;])\s|(?<=[。；])|\s[•·|]\s")
_CHUNK = re.compile(r".{150,300}(?:[,،]\s|[，、]|\Z)|.{1,300}(?:\s|\Z)|.{300}", re.DOTALL)
_QUESTION_MARKS = ("?", "？", "؟")
_FAQ_LABEL = re.compile(r"^(?:[QA]|Question|Answer) ?\d*(?::|(?<=Q)\.) +")
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_BELOW_ALL_HEADINGS = 7


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, a list item or a table row."""

    sentences: tuple[str, ...]
    line: int
    page: int | None
    headings: tuple[str, ...] = ()
    is_item: bool = False  # of a list or table: it stands alone, unless the text before introduces it
    lead_in: str = ""  # that text, such as "You will need:"


@dataclass
class _Outline:
    levels: list[tuple[int, str]] = field(default_factory=list)

    def enter(self, level: int, heading: str) -> None:
        self.levels = [entry for entry in self.levels if entry[0] < level]
        self.levels.append((level, " ".join(_FAQ_LABEL.sub("", heading).split())[:_HEADING_CHARACTERS]))

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(heading for _, heading in self.levels if heading)


def blocks(markdown: str, language: str) -> Iterator[Block]:
    outline = _Outline()
    lead_in = ""
    pieces = list(_pieces(markdown))
    only_headings = all(piece.level for piece in pieces)
    for piece, following in pairwise([*pieces, _Piece("", 0, None, level=1)]):
        # A statement set large, with nothing under it, is text.
        states = only_headings or (piece.text.endswith((".", "。")) and 0 < following.level <= piece.level)
        if piece.level and not states:
            outline.enter(piece.level, piece.text)
            lead_in = ""
            continue
        if piece.level:
            outline.enter(piece.level, "")
        sentences = _sentences(piece, language)
        if not sentences:
            continue
        if len(sentences) > 1 and all(sentence.endswith(_QUESTION_MARKS) for sentence in sentences):
            if not following.level:  # one question answers no other
                outline.enter(_BELOW_ALL_HEADINGS, " ".join(sentences))
            continue
        has_answer = len(sentences) > 1 or not following.level
        if (
            sentences[0].endswith(_QUESTION_MARKS)
            and has_answer
            and not (piece.is_item and len(sentences) == 1)
        ):
            outline.enter(_BELOW_ALL_HEADINGS, sentences.pop(0))  # an FAQ without headings
        if sentences:
            block = Block(tuple(sentences), piece.line, piece.page, outline.headings, piece.is_item)
            yield replace(block, lead_in=lead_in) if piece.is_item else block
        if not piece.is_item:
            lead_in = sentences[-1] if sentences and sentences[-1].endswith((":", "：")) else ""


@dataclass(frozen=True, slots=True)
class _Piece:
    text: str
    line: int
    page: int | None
    level: int = 0  # of a heading
    is_item: bool = False
    is_row: bool = False


def _pieces(markdown: str) -> Iterator[_Piece]:
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 100})
    tokens = parser.enable(["table", "strikethrough"]).parse(markdown.encode(errors="replace").decode())
    page = None
    columns: list[str] = []
    cells: list[str] = []
    line = depth = 0
    for before, token in pairwise([Token("", "", 0), *tokens]):
        line = token.map[0] + 1 if token.map else line
        if token.type == "definition" and (mark := PAGE_MARK.fullmatch(f"[{token.meta['label']}]: #")):
            page = int(mark[1])
        elif token.tag == "li":
            depth += token.nesting
        elif before.type in ("th_open", "td_open"):
            cells.append(_plain(token))
        elif token.type == "thead_close":
            columns, cells = cells, []
        elif token.type == "tr_close" and before.type == "td_close":
            if len(cells) == 2 and cells[0].endswith(_QUESTION_MARKS):
                yield _Piece(" ".join(cells), line, page)
            else:
                yield _Piece(_row(columns, cells), line, page, is_item=True, is_row=True)
            cells = []
        elif before.type == "heading_open":
            yield _Piece(_plain(token), line, page, level=int(before.tag[1]))
        elif token.type == "inline":
            yield from _paragraph(token, _Piece("", line, page, is_item=depth > 0))
        elif token.type in ("fence", "code_block"):
            yield _Piece(token.content, line, page)
        elif token.type == "html_block":
            yield _Piece(html.unescape(_TAG.sub(" ", token.content)), line, page)


def _paragraph(token: Token, place: _Piece) -> Iterator[_Piece]:
    """A line that asks a question starts anew, since FAQs are often typed without blank lines."""
    text = _plain(token)
    is_bold = re.fullmatch(r"\*\*[^*]+[^*.!:]\*\*", token.content) and len(text) < _HEADING_CHARACTERS
    if is_bold and not place.is_item:
        yield replace(place, text=text, level=_BELOW_ALL_HEADINGS)
        return
    for part in re.split(r"(?<=[.!。])\s?\n(?=.*[?？؟]$)", text, flags=re.MULTILINE):
        yield replace(place, text=part)


def _plain(inline: Token) -> str:
    parts = []
    struck = 0  # what is struck out no longer holds
    for token in inline.children or ():
        if token.tag == "s":
            struck += token.nesting
        elif token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
            parts.append("\n")
        elif token.type in ("text", "code_inline") and not struck:
            parts.append(token.content)
    return "".join(parts)


def _row(columns: list[str], cells: list[str]) -> str:
    if not any(columns):
        return ": ".join(filter(None, cells))
    named = [f"{name}: {cell}" if name else cell for name, cell in zip(columns, cells, strict=True) if cell]
    return "; ".join(named)


def _sentences(piece: _Piece, language: str) -> list[str]:
    text = piece.text
    if piece.is_row:  # splitting would part its cells from their names
        whole = [text]
    else:
        # The segmenter would end a sentence at every line end, even where an editor merely wrapped it.
        flat = text.replace("\n", " ")
        whole, start = [], 0
        for sentence in sentencex.segment(language, flat):
            start = flat.find(sentence, start)
            whole.append(text[start : start + len(sentence)])
            start += len(sentence)
    parts = (_FAQ_LABEL.sub("", " ".join(part.split())) for sentence in whole for part in _shorten(sentence))
    return [part for part in parts if any(map(str.isalnum, part))]


def _shorten(text: str, seams: tuple[str, ...] = _SEAMS) -> Iterator[str]:
    """Part a text that never ends at its plainest seams: lines, then clauses, then words."""
    if len(text) <= _LONGEST_CHARACTERS:
        yield text
    elif seams:
        for part in re.split(seams[0], text):
            yield from _shorten(part, seams[1:])
    else:
        yield from _CHUNK.findall(text)
