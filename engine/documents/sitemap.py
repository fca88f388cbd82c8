"""Sitemaps and their indexes, plain or gzipped, as sitemaps.org defines them."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator

from engine import limits
from engine.errors import DocumentError

_GZIP = b"\x1f\x8b"
_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)[\s>]")


def recognises(data: bytes) -> bool:
    return data.startswith(_GZIP) or _ROOT.search(data[:2048]) is not None


def entries(data: bytes) -> Iterator[tuple[str, bool]]:
    """Each address, and whether it is that of another sitemap."""
    from lxml import etree

    try:
        if data.startswith(_GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.SOURCE_BYTES + 1)
        if len(data) > limits.SOURCE_BYTES:
            limit = limits.SOURCE_BYTES // limits.MB
            raise DocumentError(f"The sitemap unpacks to more than the limit of {limit} MB.", "too-large")
        # Sites often print a blank line first, or leave an "&" unescaped.
        xml = io.BytesIO(re.sub(rb"&(?!#?\w+;)", b"&amp;", data.lstrip()))
        for _, entry in etree.iterparse(xml, tag=("{*}url", "{*}sitemap"), resolve_entities=False):
            if address := (entry.findtext("{*}loc") or "").strip():
                yield address, entry.tag.endswith("sitemap")
            entry.clear()
    except (OSError, EOFError, zlib.error, etree.XMLSyntaxError) as error:
        raise DocumentError(
            "The sitemap is damaged. Use the address of a page instead.", "damaged"
        ) from error
