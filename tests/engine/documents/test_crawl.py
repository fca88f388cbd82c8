"""The crawler, on a loopback server of the test's own, with a resolver that knows no other host."""

import gzip
import socket

import pytest

from engine import limits
from engine.documents import robots
from engine.documents.crawl import Page, crawl
from engine.errors import DocumentError
from tests.website import serve


@pytest.fixture
def site(monkeypatch):
    def resolve(host, port, *_, **__):
        if host not in ("127.0.0.1", "other.test"):
            raise socket.gaierror("unknown name")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", server.server_port))]

    with serve() as server:
        monkeypatch.setattr(socket, "getaddrinfo", resolve)
        yield server


def page(words, *links):
    return f"<p>{words}</p><nav>{''.join(f'<a href={link}>x</a>' for link in links)}</nav>"


def sitemap(kind, *urls):
    root = {"url": "urlset", "sitemap": "sitemapindex"}[kind]
    entries = "".join(f"<{kind}><loc>\n{url}\n</loc></{kind}>" for url in urls)
    return f'\n<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'.encode()


def walk(site, path, page_limit=10, allowed=("127.0.0.1",)):
    found = list(crawl(site.url + path, page_limit=page_limit, allowed_hosts=allowed))
    pages = [one.fetched.url.removeprefix(site.url) for one in found if isinstance(one, Page)]
    return pages, {one.name.removeprefix(site.url): one.code for one in found if not isinstance(one, Page)}


def test_only_the_pages_under_the_address_are_fetched_and_each_once(site):
    outside = ["/helpdesk", "../shop", "http://other.test/help/x", "mailto:a@b.test", "http://[", "logo.png"]
    site.pages |= {
        "/help": (301, {"Location": "/help/"}, ""),
        "/help/": page("Welcome.", "a", "a#top", "a?utm_source=x", "gone", "print", *outside),
        "/help/a": page("Refunds take 9 days.", "./", "deep/b"),
        "/help/print": page("Refunds take 9 days."),
        "/help/deep/b": page("We open at nine."),
    }

    assert walk(site, "/help") == (
        ["/help/", "/help/a", "/help/deep/b"],
        {"/help/gone": "http-error", "/help/print": "repeated"},
    )
    assert site.seen == [
        "/robots.txt",
        "/help",
        "/help/",
        "/help/a",
        "/help/gone",
        "/help/print",
        "/help/deep/b",
    ]


def test_robots_txt_holds_for_links_and_for_redirects(site):
    site.pages |= {
        "/robots.txt": b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /*staff\r\nAllow: /staff-hours",
        "/": page("Welcome.", "staff", "moved", "staff-hours"),
        "/moved": (302, {"Location": "/for-staff"}, ""),
        "/staff-hours": page("We open at nine."),
    }

    assert walk(site, "/") == (["/", "/staff-hours"], {"/staff": "robots", "/moved": "robots"})
    assert {"/staff", "/for-staff"}.isdisjoint(site.seen)


@pytest.mark.parametrize(
    "rules", [503, b"User-agent: IntentStudio\nDisallow: /", b"User-agent: *\nCrawl-delay: 99"]
)
def test_a_site_that_keeps_crawlers_out_is_not_fetched(site, rules):
    site.pages["/robots.txt"] = rules

    with pytest.raises(DocumentError, match=r"robots\.txt"):
        walk(site, "/")
    assert site.seen == ["/robots.txt"]


def test_a_crawl_delay_is_kept(site, monkeypatch):
    waits = []
    monkeypatch.setattr(robots.time, "sleep", waits.append)
    site.pages |= {
        "/robots.txt": b"User-agent: *\nCrawl-delay: 30",
        "/": page("One.", "a"),
        "/a": page("Two."),
    }

    walk(site, "/")

    assert [wait > 1 for wait in waits] == [False, True]


def test_a_gzipped_index_leads_to_its_sitemaps_pages_on_that_site(site):
    site.pages |= {
        "/index.xml.gz": gzip.compress(
            sitemap("sitemap", *(f"{site.url}/{n}" for n in ("1.xml", "2.xml", "index.xml.gz")))
        ),
        "/1.xml": sitemap("url", f"{site.url}/a?x=1&y=2", "http://other.test/b"),
        "/2.xml": gzip.compress(sitemap("url", f"{site.url}/fees.txt")),
        "/a?x=1&y=2": page("One.", "unlisted"),
        "/fees.txt": b"Bags cost 9 euros.",
    }

    assert walk(site, "/index.xml.gz") == (["/a?x=1&y=2", "/fees.txt"], {"http://other.test/b": "other-site"})


def test_the_page_limit_stops_the_crawl_and_says_what_is_left(site):
    site.pages |= {f"/{n}": page(f"Page {n}.", *range(9)) for n in range(9)}
    site.pages["/"] = page("Start.", *range(9))

    assert walk(site, "/", page_limit=3) == (["/", "/0", "/1"], {"7 more addresses": "limit"})


def test_endless_dead_links_come_to_an_end(site):
    site.pages["/"] = page("Start.", *range(500))

    assert walk(site, "/", page_limit=2)[1]["474 more addresses"] == "limit"


def test_a_sitemap_that_unpacks_past_the_limit_is_refused(site, monkeypatch):
    monkeypatch.setattr(limits, "SOURCE_BYTES", limits.MB)
    site.pages["/sitemap.xml.gz"] = gzip.compress(bytes(3 * limits.MB))

    with pytest.raises(DocumentError, match="more than the limit of 1 MB"):
        walk(site, "/sitemap.xml.gz")


def test_a_sitemap_cannot_read_a_file(site, tmp_path):
    (tmp_path / "secret").write_text("hush")
    entity = f'<!DOCTYPE urlset [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    site.pages["/sitemap.xml"] = f"{entity}<urlset><url><loc>{site.url}/a&e;</loc></url></urlset>".encode()

    walk(site, "/sitemap.xml")

    assert site.seen == ["/robots.txt", "/sitemap.xml", "/a"]


def test_the_guard_holds_for_robots_txt_and_for_a_first_redirect(site):
    with pytest.raises(DocumentError, match="private or loopback"):
        walk(site, "/", allowed=())
    assert site.seen == []

    site.pages["/"] = (302, {"Location": "http://other.test/inside"}, "")
    with pytest.raises(DocumentError, match="private or loopback"):
        walk(site, "/")
    assert site.seen == ["/robots.txt", "/"]
