"""The address guard: every request to an address that a user typed goes through `request`."""

import os
import socket
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress  # type: ignore[import-untyped]
from requests_hardened.ip_filter_adapter import IPFilterAdapter  # type: ignore[import-untyped]

from engine import limits
from engine.errors import EngineError

USER_AGENT = "IntentStudio"

_REDIRECTS = 10
_HEADERS = {"User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": "gzip, deflate"}


class AddressError(EngineError):
    """A request was refused, or got no complete answer."""


@dataclass(frozen=True, slots=True)
class Response:
    url: str  # after redirects
    status: int
    headers: Mapping[str, str]  # in any letter case
    data: bytes


def request(
    method: str,
    url: str,
    *,
    max_bytes: int,
    timeout_seconds: float,
    allowed_hosts: Collection[str] = (),
    headers: Mapping[str, str] | None = None,
    data: bytes | None = None,
    admit: Callable[[str], None] | None = None,
) -> Response:
    """Send a request to a public address, or to a `host` or `host:port` in `allowed_hosts`.

    The timeout covers the whole exchange. Only GET follows redirects, and each hop is checked afresh.
    `admit` sees each hop's address first, and may raise to refuse it.
    Any HTTP status is returned; everything else that goes wrong is an AddressError.
    """
    with _explained(url, timeout_seconds), _Deadline(timeout_seconds) as deadline:
        for _ in range(_REDIRECTS + 1):
            prepared = requests.Request(method, url, {**_HEADERS, **(headers or {})}, data=data).prepare()
            url = prepared.url or ""
            if admit:
                admit(url)
            # No Session: it would use the environment's proxies and read a redirect's body without limit.
            with closing(_adapter(url, allowed_hosts)) as adapter:
                deadline.watch(adapter)
                verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
                with adapter.send(prepared, stream=True, timeout=deadline.left(), verify=verify) as answer:
                    if not (answer.is_redirect and prepared.method == "GET"):
                        body = _body(answer, max_bytes)
                        deadline.left()  # a body that the deadline cut short can look complete
                        return Response(url, answer.status_code, answer.headers, body)
                    url = urljoin(url, answer.headers["Location"].encode("latin-1").decode(errors="replace"))
        raise requests.TooManyRedirects


def _adapter(url: str, allowed_hosts: Collection[str]) -> HTTPAdapter:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https"):
        raise requests.exceptions.InvalidSchema
    secure = parts.scheme == "https"
    for entry in allowed_hosts:
        allowed = urlsplit(f"//{entry.strip()}")
        if allowed.hostname == parts.hostname and allowed.port in (
            None,
            parts.port or (443 if secure else 80),
        ):
            return HTTPAdapter()
    return IPFilterAdapter(is_https_proto=secure)  # connects to the very address that it checked


def _body(answer: requests.Response, max_bytes: int) -> bytes:
    declared = answer.headers.get("Content-Length", "")
    if not (declared.isdecimal() and int(declared) > max_bytes):
        body = bytearray()
        for chunk in answer.iter_content(64 * 1024):
            body += chunk
            if len(body) > max_bytes:
                break
        else:
            return bytes(body)
    message = f"The answer from {_host(answer.url)} is larger than the limit of {max_bytes / limits.MB:g} MB."
    raise AddressError(message, "too-large")


class _Deadline:
    """Cuts connections when time is up. A socket's own timeout restarts with every byte that trickles in."""

    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds
        self._sockets: list[socket.socket] = []
        self._timer = threading.Timer(seconds, self._cut)

    def __enter__(self) -> "_Deadline":
        self._timer.start()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._timer.cancel()
        if isinstance(error, OSError):
            self.left()  # a connection that was cut is a timeout, whatever it raised

    def left(self) -> float:
        if (seconds := self._end - time.monotonic()) <= 0:
            raise requests.Timeout
        return seconds

    def watch(self, adapter: HTTPAdapter) -> None:
        pools = adapter.poolmanager.pool_classes_by_scheme
        adapter.poolmanager.pool_classes_by_scheme = {
            name: self._watched(pool) for name, pool in pools.items()
        }

    def _watched(self, pool: Any) -> type:
        def connect(connection: Any) -> None:
            pool.ConnectionCls.connect(connection)
            self._sockets.append(connection.sock)
            self.left()

        connection_class = type("Connection", (pool.ConnectionCls,), {"connect": connect})
        return type("Pool", (pool,), {"ConnectionCls": connection_class})

    def _cut(self) -> None:
        for connection in self._sockets:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


def _host(url: str) -> str:
    """Messages name only the host: the rest of an address can hold a secret."""
    with suppress(ValueError):
        return urlsplit(url).hostname or "The address"
    return "The address"


@contextmanager
def _explained(url: str, timeout_seconds: float) -> Iterator[None]:
    host = _host(url)
    try:
        yield
    except InvalidIPAddress as error:
        message = (
            f"{host} leads to a private or loopback address, which is refused. "
            "To use an internal site, ask the operator to add it to the allowed hosts."
        )
        raise AddressError(message, "private-address") from error
    except requests.Timeout as error:
        message = f"{host} did not finish answering within {timeout_seconds:g} seconds. Try again later."
        raise AddressError(message, "timeout") from error
    except requests.TooManyRedirects as error:
        message = f"{host} redirects more than {_REDIRECTS} times. Use the address that a browser ends at."
        raise AddressError(message, "too-many-redirects") from error
    except requests.exceptions.SSLError as error:
        message = f"The secure connection to {host} failed. Its certificate may be expired or untrusted."
        raise AddressError(message, "bad-certificate") from error
    except ValueError as error:
        message = (
            "This is not a web address, or it redirects to something that is not. Use http:// or https://."
        )
        raise AddressError(message, "bad-address") from error
    except (OSError, urllib3.exceptions.HTTPError) as error:
        message = f"{host} could not be reached, or broke off. Check the address, or try again later."
        raise AddressError(message, "unreachable") from error
