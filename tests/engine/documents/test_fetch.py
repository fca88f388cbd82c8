"""The address guard, on a loopback server of the test's own. No test connects anywhere else."""

import gzip
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from engine import addresses, limits
from engine.documents import fetch as fetching
from engine.documents.fetch import fetch
from engine.errors import DocumentError


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(self.path)
        _, route, argument = unquote(self.path).split("/", 2)
        with suppress(OSError):
            getattr(self, route)(argument)

    do_POST = do_GET

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def page(self, _):
        self.answer(200, {"Content-Type": "text/plain; charset=utf-8"}, b"Open daily.")

    def echo(self, _):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(201, {"X-Signature": self.headers["X-Signature"]}, body)

    def download(self, name):
        self.answer(200, {"Content-Disposition": f'attachment; filename="{name}"'})

    def status(self, code):
        self.answer(int(code), {})

    def redirect(self, target):
        self.answer(302, {"Location": target or self.path})

    def bomb(self, _):
        self.answer(200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(3 * limits.MB)))

    def declared(self, length):
        self.answer(200, {"Content-Length": length}, b"short")

    def endless(self, _):
        self.answer(200, {})
        while True:
            self.wfile.write(bytes(65536))

    def trickle(self, part):
        self.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: " + (b"\r\n\r\n" if part == "body" else b""))
        while True:
            self.wfile.write(b"x")
            time.sleep(0.02)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """The resolver knows only `site.names`, and a connection to anything but the site fails the test."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.seen, server.names = [], {"site.test": "127.0.0.1", "127.0.0.1": "127.0.0.1"}
    server.url = f"http://site.test:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    connect = socket.socket.connect

    def resolve(host, port, *_, **__):
        if host not in server.names:
            raise socket.gaierror("unknown name")
        family = socket.AF_INET6 if ":" in server.names[host] else socket.AF_INET
        return [(family, socket.SOCK_STREAM, 6, "", (server.names[host], port))]

    def connect_to_site_only(self, address):
        if address != server.server_address:
            pytest.fail(f"tried to connect to {address}")
        connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket.socket, "connect", connect_to_site_only)
    yield server
    server.shutdown()
    server.server_close()


def refusal(url, allowed=("site.test",)):
    with pytest.raises(DocumentError) as caught:
        fetch(url, allowed_hosts=allowed)
    return caught.value


def test_an_allowed_host_is_fetched_through_its_redirects(site):
    fetched = fetch(f" {site.url}/redirect//page/our%20hours.txt", allowed_hosts=["SITE.test"])

    assert (fetched.data, fetched.filename) == (b"Open daily.", "our hours.txt")
    assert (fetched.content_type, fetched.url) == (
        "text/plain; charset=utf-8",
        f"{site.url}/page/our%20hours.txt",
    )


def test_a_download_takes_its_given_name_without_folders(site):
    assert fetch(f"{site.url}/download/a/b/terms.pdf", allowed_hosts=["site.test"]).filename == "terms.pdf"


def test_loopback_is_refused_before_any_request(site):
    assert refusal(f"{site.url}/page/", ()).code == "private-address"
    assert refusal(f"http://127.0.0.1:{site.server_port}/page/").code == "private-address"
    assert site.seen == []


@pytest.mark.parametrize(
    "address", ["10.1.2.3", "192.168.7.7", "100.64.9.9", "::1", "::ffff:127.0.0.1", "fd12::7"]
)
def test_a_name_that_resolves_to_a_private_address_is_refused(site, address):
    site.names["inner.test"] = address

    assert "inner.test leads to a private or loopback address" in str(refusal("https://inner.test/"))


def test_a_redirect_to_a_host_that_is_not_allowed_is_refused(site):
    error = refusal(f"{site.url}/redirect/http://127.0.0.1:{site.server_port}/page/")

    assert (error.code, len(site.seen)) == ("private-address", 1)


def test_an_allowed_name_elsewhere_in_the_address_allows_nothing(site):
    site.names["site.test.other.test"] = "127.0.0.1"
    port = site.server_port

    assert refusal(f"http://site.test@127.0.0.1:{port}/page/").code == "private-address"
    assert refusal(f"http://site.test.other.test:{port}/page/").code == "private-address"


def test_a_host_listed_with_a_port_is_allowed_on_that_port_only(site):
    assert refusal(f"{site.url}/page/", [f"site.test:{site.server_port - 1}"]).code == "private-address"
    assert fetch(f"{site.url}/page/", allowed_hosts=[f"site.test:{site.server_port}"]).data == b"Open daily."


def test_a_proxy_in_the_environment_is_not_used(site, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", site.url)

    assert (refusal("http://unknown.test/page/", ["unknown.test"]).code, site.seen) == ("unreachable", [])


@pytest.mark.parametrize(
    "url", ["", "site.test/page", "ftp://site.test/a", "file:///a.txt", "http://", "http://[x"]
)
def test_only_web_addresses_are_fetched(site, url):
    assert refusal(url).code == "bad-address"


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("redirect/ftp://site.test/a", "not a web address"),
        ("redirect/", "redirects more than 10 times"),
        ("status/404", "no page at this address"),
        ("status/403", "needs a sign-in"),
        ("status/500", "HTTP 500"),
        ("declared/100", "broke off"),
        ("declared/9999999999", "limit of 1 MB"),
        ("endless/", "limit of 1 MB"),
        ("bomb/", "limit of 1 MB"),
    ],
)
def test_a_failed_download_names_its_cause(site, monkeypatch, path, words):
    monkeypatch.setattr(limits, "SOURCE_BYTES", limits.MB)

    assert words in str(refusal(f"{site.url}/{path}"))


@pytest.mark.parametrize("part", ["headers", "body"])
def test_a_trickle_ends_at_the_deadline(site, monkeypatch, part):
    monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.3)

    assert refusal(f"{site.url}/trickle/{part}").code == "timeout"


def test_a_post_is_sent_once_and_never_follows_a_redirect(site):
    options = {"max_bytes": 100, "timeout_seconds": 10, "allowed_hosts": ["site.test"]}

    echo = addresses.request("POST", f"{site.url}/echo/", data=b"{}", headers={"X-Signature": "s"}, **options)
    moved = addresses.request("POST", f"{site.url}/redirect//page/", **options)

    assert (echo.status, echo.data, echo.headers["x-signature"]) == (201, b"{}", "s")
    assert (moved.status, len(site.seen)) == (302, 2)
