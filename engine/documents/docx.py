"""Word documents, by way of HTML. Their running headers and footers lie in parts that are never read."""

import io
import zipfile
from typing import Any

import mammoth
from lxml import etree

from engine import limits
from engine.documents import html
from engine.documents.extracted import Extracted
from engine.errors import DocumentError

_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        "p[style-name^='toc '] => !",
        "p[style-name='TOC Heading'] => !",
        "p[style-name^='List Bullet'] => ul > li:fresh",
        "p[style-name^='List Number'] => ol > li:fresh",
    ]
)
_BODY = "word/document.xml"
_HIDDEN_RUNS = (
    "//*[local-name()='r'][*[local-name()='rPr']/*[local-name()='vanish' or local-name()='dstrike']"
    "[not(@*[.='0' or .='false' or .='off'])]]"
)
_UNPACKED_RATIO = 200  # the XML of real documents packs 10 to 50 times


def read(data: bytes) -> Extracted:
    try:
        _check_archive(data)
        converted = mammoth.convert_to_html(
            _without_hidden_text(data),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda _image: [],
        )
    except DocumentError:
        raise
    except Exception as error:  # mammoth lets out whatever a damaged part makes its parsers raise
        raise DocumentError("It is damaged. Open it in Word and save it again.", "damaged") from error
    return Extracted("", html.to_markdown(converted.value))


def _without_hidden_text(data: bytes) -> io.BytesIO:
    """Text that Word hides, or strikes out twice, would reach the HTML as plain text."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        xml = source.read(_BODY) if _BODY in source.namelist() else b""
        if b":vanish" not in xml and b":dstrike" not in xml:
            return io.BytesIO(data)
        body: Any = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
        for run in body.xpath(_HIDDEN_RUNS):
            run.clear()
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as copy:
            for name in filter(
                lambda name: name.endswith((".xml", ".rels")), dict.fromkeys(source.namelist())
            ):
                copy.writestr(name, etree.tostring(body) if name == _BODY else source.read(name))
    return packed


def _check_archive(data: bytes) -> None:
    """Declared sizes can be trusted, since zipfile reads no further."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename.startswith("word/") for part in parts):
        message = "It is an archive or an Office file other than DOCX or XLSX. Add its text as PDF."
        raise DocumentError(message, "unsupported-type")
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    bloated = any(
        part.file_size > max(limits.SOURCE_BYTES // 5, _UNPACKED_RATIO * len(data)) for part in parts
    )
    for size, limit in (
        (sum(part.file_size for part in parts), limits.ARCHIVE_UNPACKED_BYTES),
        (markup, limits.SOURCE_BYTES),
    ):
        if size > limit:
            message = f"It unpacks to more than the limit of {limit // limits.MB} MB. Split it into parts."
            raise DocumentError(message, "too-large")
    if bloated:
        message = f"It unpacks to more than {_UNPACKED_RATIO} times its size. Save it as PDF instead."
        raise DocumentError(message, "too-large")
