"""Recognise a document by its content, and hand it to its reader."""

import re
import unicodedata
from email.message import Message
from pathlib import PurePath

from engine import limits
from engine.documents import markdown, sitemap, text
from engine.documents.extracted import PAGE_MARK, Extracted
from engine.errors import DocumentError, EngineError

_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_MARKDOWN_SUFFIXES = (".md", ".markdown")
_TABLE_SUFFIXES = (".csv", ".tsv")
_RST_SUFFIXES = (".rst", ".rest")
SUFFIXES = (
    ".pdf",
    ".docx",
    *_HTML_SUFFIXES,
    *_MARKDOWN_SUFFIXES,
    *_RST_SUFFIXES,
    ".txt",
    *_TABLE_SUFFIXES,
    ".xlsx",
)

_PDF = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*%PDF-|^%PDF-\d\.\d\s+%", re.MULTILINE)
_OLE = b"\xd0\xcf\x11\xe0"  # Word 97, and any Office file with a password
_HTML_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head|body)\b", re.I | re.S
)
_HTML_TAG = re.compile(r"<(?:p|div|h[1-6]|ul|ol|table|section|article|main|br|script)(?:\s[^<>]*)?/?>", re.I)
_MARKDOWN = re.compile(r"^(?:#{1,6} \S|```|\|? ?:?-{3,}:? ?\|)|\]\(https?:|\*\*\w[^*\n]*\*\*", re.MULTILINE)
_RST = re.compile(r"^\.\. (?:[\w-]+::|_[\w -]+:)", re.MULTILINE)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # text saved from a terminal
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_LIGATURE_OR_SPACE = re.compile(r"[\ufb00-\ufb06\xa0\u2000-\u200a\u202f]")


def read(data: bytes, *, filename: str, content_type: str = "", language: str = "en") -> Extracted:
    """A document's title and text. The suffix and `content_type` only settle what the content leaves open."""
    try:
        require_size(len(data))
        extracted = _extract(data, PurePath(filename).suffix.lower(), content_type.lower(), language)
        content = _tidy(extracted.markdown).strip("\n").rstrip()
        if not any(map(str.isalnum, PAGE_MARK.sub("", content))):
            raise DocumentError("No text was found in it. Add a version that has text.", "no-text")
    except EngineError as error:
        raise DocumentError(f"{filename}: {error}", error.code) from error
    title = (
        extracted.title or (extracted.opens_with_title and markdown.first_heading(content)) or _name(filename)
    )
    return Extracted(" ".join(_tidy(title).split())[: limits.NAME_CHARACTERS], content + "\n")


def require_size(size_bytes: int, limit: int | None = None) -> None:
    if size_bytes > (limit := limit or limits.SOURCE_BYTES):
        message = f"It is larger than the limit of {limit // limits.MB} MB. Split it into parts."
        raise DocumentError(message, "too-large")


def _extract(data: bytes, suffix: str, content_type: str, language: str) -> Extracted:
    if _PDF.search(data[:1024]):
        from engine.documents import pdf

        return pdf.read(data)
    if data.startswith(b"PK\x03\x04") and b"xl/workbook." in data and b"word/document" not in data:
        from engine.documents import tables

        return tables.read_workbook(data, language)
    if data.startswith(b"PK\x03\x04"):
        from engine.documents import docx

        return docx.read(data)
    if data.startswith((_OLE, b"{\\rtf")):
        message = (
            "It is in an old Office format or has a password. Save it as DOCX, XLSX or PDF, without one."
        )
        raise DocumentError(message, "unsupported-type")
    content = decode(data, content_type, language)
    if content.lstrip().startswith("<") and sitemap.recognises(data):
        raise DocumentError("It is a sitemap. Add its address with “All pages under it”.", "unsupported-type")
    if _is_html(content, suffix, content_type):
        from engine.documents import html

        return html.read(content)
    if suffix in _TABLE_SUFFIXES or "csv" in content_type or "tab-separated" in content_type:
        from engine.documents import tables

        return tables.read_delimited(content)
    if (
        suffix in _RST_SUFFIXES
        or "rst" in content_type
        or (suffix not in _MARKDOWN_SUFFIXES and _RST.search(content))
    ):
        from engine.documents import rst

        return rst.read(content)
    if suffix in _MARKDOWN_SUFFIXES or "markdown" in content_type or _MARKDOWN.search(content):
        return markdown.read(content)
    return text.read(content)


def decode(data: bytes, content_type: str, language: str) -> str:
    from engine.text import decoding

    message = "It is not a document or a table. Save it as PDF, DOCX, HTML, Markdown, text, CSV or XLSX."
    try:
        content = _as_declared(data, content_type) or decoding.decode(data, language)
    except EngineError as error:
        raise DocumentError(message, "unsupported-type") from error
    content = _COLOUR_CODE.sub("", content)
    if len(_CONTROLS.findall(content[:4096].rstrip("\0\x1a"))) > 1 + len(content[:4096]) // 50:
        raise DocumentError(message, "unsupported-type")
    return "\n".join(content.lstrip("\ufeff").splitlines())


def _as_declared(data: bytes, content_type: str) -> str | None:
    """In the charset that a server or a page names, if one does. Valid UTF-8 is never an accident."""
    header = Message()
    header["Content-Type"] = content_type
    sent, is_markup = header.get_content_charset(), data[:1024].lstrip().startswith(b"<")
    if not (sent or is_markup):
        return None
    from bs4.dammit import EncodingDetector, UnicodeDammit

    declared = [name for name in (sent, EncodingDetector.find_declared_encoding(data, is_markup)) if name]
    if set(declared) <= {"utf-8"}:
        return None
    # On the web, Latin-1 means the Windows code page.
    names = ["utf-8", *("windows-1252" if name == "iso-8859-1" else name for name in declared)]
    return UnicodeDammit(data, user_encodings=names).unicode_markup


def _is_html(content: str, suffix: str, content_type: str) -> bool:
    if _HTML_PAGE.match(content):
        return True
    if suffix in _HTML_SUFFIXES or "html" in content_type:
        return _HTML_TAG.search(content) is not None or content.lstrip().startswith("<")
    return suffix not in _MARKDOWN_SUFFIXES and _HTML_TAG.match(content.lstrip()) is not None


def _tidy(content: str) -> str:
    """Undo typesetting. Full NFKC would go too far: it makes "m2" of "m²"."""
    plain = _LIGATURE_OR_SPACE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), content)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", plain))


def _name(filename: str) -> str:
    path = PurePath(filename)
    name = re.sub(r"[-_\s]+", " ", path.stem if path.suffix.lower() in SUFFIXES else path.name).strip()
    return name[:1].upper() + name[1:]
