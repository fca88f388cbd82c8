"""PDF: read each page's lines with their places, and leave their meaning to `layout`."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, create_string_buffer
from itertools import pairwise
from math import hypot
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from engine import limits
from engine.documents import layout
from engine.documents.extracted import Extracted
from engine.documents.furniture import without_furniture
from engine.errors import DocumentError

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")  # those two mark a hyphen that ends a line
_CELL_GAP = 1.2  # font sizes; a wider gap is no space between words


class _Word(NamedTuple):
    text: str
    first: int  # the index of its first character on the page
    left: float
    right: float
    baseline: float


def read(data: bytes) -> Extracted:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > limits.SOURCE_PAGES:
                message = f"It has more than the limit of {limits.SOURCE_PAGES:,} pages. Split it into parts."
                raise DocumentError(message, "too-many-pages")
            pages = [_page(document, number) for number in range(len(document))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            message = "It is protected by a password. Save a copy without one, and add that."
            raise DocumentError(message, "password-protected") from error
        raise DocumentError("It is damaged or incomplete. Download or export it again.", "damaged") from error
    markdown = layout.markdown(without_furniture(pages))
    if not markdown:
        message = (
            "No text was found in it; it looks like a scan or a picture. "
            "Add a text version, or run text recognition (OCR) on it first."
        )
        raise DocumentError(message, "no-text")
    return Extracted("", markdown)


def _page(document: Any, number: int) -> list[layout.Line]:
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        _, bottom, _, top = page.get_bbox()
        return [_line(text.raw, words, bottom, top) for words in _lines(text.raw, _characters(text))]


def _characters(text: Any) -> str:
    """Each at its own index. The text as a whole is far quicker to get, but it leaves some kinds out."""

    def one(index: int) -> str:
        code = raw.FPDFText_GetUnicode(text.raw, index)
        return chr(code) if 0 < code <= 0x10FFFF else " "

    whole, count = text.get_text_range(), text.count_chars()
    if len(whole) != count:
        return "".join(map(one, range(count)))
    return re.sub("\ufffe", lambda found: one(found.start()), whole)  # it also stands for what is unknown


def _lines(text: Any, characters: str) -> Iterator[list[_Word]]:
    box, x, y = raw.FS_RECTF(), c_double(), c_double()
    words: list[_Word] = []
    end = 0
    for found in _WORD.finditer(characters):
        if words and ("\n" in characters[end : found.start()] or words[-1].text.endswith(layout.SOFT_HYPHEN)):
            yield words
            words = []
        end = found.end()
        raw.FPDFText_GetCharOrigin(text, found.start(), x, y)
        raw.FPDFText_GetLooseCharBox(text, end - 1, box)
        word = found[0].replace("\x02", layout.SOFT_HYPHEN).replace("\ufffe", layout.SOFT_HYPHEN)
        whole = word.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        words.append(_Word(whole, found.start(), x.value, box.right, y.value))
    if words:
        yield words


def _line(text: Any, words: list[_Word], bottom: float, top: float) -> layout.Line:
    longest = max(words, key=lambda word: len(word.text))  # not a bullet or a footnote's mark
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, longest.first, matrix)
    size = raw.FPDFText_GetFontSize(text, longest.first) * hypot(matrix.c, matrix.d)
    cells = [[words[0]]]
    for previous, word in pairwise(words):
        if word.left - previous.right > _CELL_GAP * size:
            cells.append([])
        cells[-1].append(word)
    return layout.Line(
        cells=tuple(
            layout.Cell(" ".join(word.text for word in cell), cell[0].left, cell[-1].right) for cell in cells
        ),
        baseline=longest.baseline,
        size=round(size * 2) / 2,
        bold=all(_is_bold(text, word.first) for word in (words[0], longest, words[-1])),
        in_margin=not 0.12 < (longest.baseline - bottom) / ((top - bottom) or 1) < 0.88,
    )


def _is_bold(text: Any, index: int) -> bool:
    name = create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    return b"bold" in name.value.lower()
