"""The pages that a sitemap lists, or that lie under an address."""

import mimetypes
import posixpath
import re
import time
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from requests.utils import requote_uri

from engine import limits
from engine.documents import html, reading, sitemap
from engine.documents.extracted import Extracted, Skipped
from engine.documents.fetch import Fetched, fetch
from engine.documents.robots import Robots
from engine.errors import DocumentError

TOTAL_SECONDS = 600.0
_REQUESTS_A_PAGE = 3  # so that endless errors, copies or sitemaps come to an end too
_SPARE_REQUESTS = 20
_KNOWN_ADDRESSES = 50_000
_NO_DOCUMENT = re.compile(r"image/|audio/|video/|font/|.*(?:css|javascript|zip|x-tar|json|octet-stream)$")
_TRACKING = re.compile(r"(?:^|&)(?:utm_\w+|fbclid|gclid)=[^&]*")


class Page(NamedTuple):
    fetched: Fetched
    extracted: Extracted


def crawl(
    url: str, *, page_limit: int, allowed_hosts: Collection[str] = (), language: str = "en"
) -> Iterator[Page | Skipped]:
    """Nearest pages first. DocumentError if `url` itself cannot be fetched."""
    return _Crawl(url, page_limit, allowed_hosts, language).run()


class _Crawl:
    def __init__(self, url: str, page_limit: int, allowed_hosts: Collection[str], language: str) -> None:
        self._url, self._page_limit, self._allowed_hosts, self._language = (
            url,
            page_limit,
            allowed_hosts,
            language,
        )
        self._robots = Robots(allowed_hosts)
        self._waiting = deque[str]()
        self._known = {_plain(url)}
        self._first_with_text: dict[str, str] = {}
        self._requests = self._bytes = 0
        self._end = time.monotonic() + TOTAL_SECONDS

    def run(self) -> Iterator[Page | Skipped]:
        first = fetch(self._url, allowed_hosts=self._allowed_hosts, admit=self._robots.admit)
        self._listed = sitemap.recognises(first.data)
        self._site = _site(first.url)
        self._folder = "/" if self._listed else _folder(first.url)
        yield from self._take(first)
        while self._waiting and not (limit := self._limit_reached()):
            url = self._waiting.popleft()
            try:
                yield from self._take(fetch(url, allowed_hosts=self._allowed_hosts, admit=self._admit))
            except DocumentError as error:
                yield Skipped(url, str(error), error.code)
        if self._waiting:
            count = len(self._waiting)
            yield Skipped(
                f"{count:,} more address{'es' * (count > 1)}", f"The limit of {limit} was reached.", "limit"
            )

    def _limit_reached(self) -> str:
        most_requests = self._page_limit * _REQUESTS_A_PAGE + _SPARE_REQUESTS
        reached = {
            f"{self._page_limit:,} page{'s' * (self._page_limit > 1)}": len(self._first_with_text)
            >= self._page_limit,
            f"{most_requests:,} requests": self._requests >= most_requests,
            f"{limits.ARCHIVE_UNPACKED_BYTES // limits.MB} MB": self._bytes > limits.ARCHIVE_UNPACKED_BYTES,
            f"{TOTAL_SECONDS / 60:g} minutes": time.monotonic() > self._end,
        }
        return next((limit for limit in reached if reached[limit]), "")

    def _admit(self, url: str) -> None:
        if _site(url) != self._site:
            raise DocumentError("It is on another site.", "other-site")
        self._robots.admit(url)
        self._requests += 1

    def _take(self, fetched: Fetched) -> Iterator[Page | Skipped]:
        self._bytes += len(fetched.data)
        self._known.add(_plain(fetched.url))
        if self._listed and sitemap.recognises(fetched.data):
            self._list(fetched)
            return
        if not self._listed and "html" in fetched.content_type.lower():
            self._follow(fetched)
        try:
            extracted = reading.read(
                fetched.data,
                filename=fetched.filename,
                content_type=fetched.content_type,
                language=self._language,
            )
        except DocumentError as error:
            yield Skipped(fetched.url, str(error).removeprefix(f"{fetched.filename}: "), error.code)
            return
        if twin := self._first_with_text.get(extracted.markdown):
            yield Skipped(fetched.url, f"It has the same text as {twin}.", "repeated")
        else:
            self._first_with_text[extracted.markdown] = fetched.url
            yield Page(fetched, extracted)

    def _list(self, fetched: Fetched) -> None:
        """Pages go before an index's other sitemaps, so that a small limit needs only the first few."""
        pages, sitemaps = list[str](), list[str]()
        for address, is_sitemap in sitemap.entries(fetched.data):
            if url := self._unknown(fetched.url, address):
                (sitemaps if is_sitemap else pages).append(url)
        self._waiting.extendleft(reversed(pages))
        self._waiting.extend(sitemaps)

    def _follow(self, fetched: Fetched) -> None:
        with suppress(DocumentError):  # reading the page says why
            base, links = html.links(reading.decode(fetched.data, fetched.content_type, self._language))
            for link in links:
                if url := self._unknown(fetched.url, base, link):
                    path = urlsplit(url).path
                    inside = _site(url) == self._site and f"{path}/".startswith(self._folder)
                    if inside and not _NO_DOCUMENT.match(mimetypes.guess_type(path)[0] or ""):
                        self._waiting.append(url)

    def _unknown(self, url: str, *references: str) -> str:
        """The address that the references lead to, the first time that they do."""
        try:
            for reference in references:
                url = _plain(urljoin(url, reference.strip()))
            _site(url)
        except ValueError:
            return ""
        if url in self._known or len(self._known) > _KNOWN_ADDRESSES or not url.startswith("http"):
            return ""
        self._known.add(url)
        return url


def _plain(url: str) -> str:
    parts = urlsplit(url)
    query = _TRACKING.sub("", parts.query).lstrip("&")
    return parts._replace(path=requote_uri(parts.path or "/"), query=query, fragment="").geturl()


def _site(url: str) -> tuple[str, int | None]:
    parts = urlsplit(url)
    host = (parts.hostname or "").encode("idna").decode().removeprefix("www.")
    return host, None if parts.port in (80, 443) else parts.port


def _folder(url: str) -> str:
    """That of /help, /help/ and /help/index.html is /help/."""
    path = urlsplit(url).path
    is_file = re.search(r"\.[a-z]{2,5}$", path, re.IGNORECASE)
    return (posixpath.dirname(path) if is_file else path).rstrip("/") + "/"
