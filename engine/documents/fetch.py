"""Download a document through the address guard."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from email.message import Message
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from engine import addresses, limits
from engine.errors import DocumentError

TIMEOUT_SECONDS = 60.0

_NEEDS_SIGN_IN = "needs a sign-in or turns programs away. Save the page in your browser and upload it"
_NOT_FOUND = "has no page at this address. Check the address"
_CAUSES = {401: _NEEDS_SIGN_IN, 403: _NEEDS_SIGN_IN, 404: _NOT_FOUND, 410: _NOT_FOUND}


@dataclass(frozen=True, slots=True)
class Fetched:
    data: bytes
    content_type: str  # the whole header, with its charset
    filename: str
    url: str  # after redirects


def fetch(
    url: str, *, allowed_hosts: Collection[str] = (), admit: Callable[[str], None] | None = None
) -> Fetched:
    try:
        response = addresses.request(
            "GET",
            url.strip(),
            allowed_hosts=allowed_hosts,
            max_bytes=limits.SOURCE_BYTES,
            timeout_seconds=TIMEOUT_SECONDS,
            admit=admit,
        )
    except addresses.AddressError as error:
        raise DocumentError(str(error), error.code) from error
    address = urlsplit(response.url)
    if response.status != 200:
        cause = _CAUSES.get(response.status, "did not send the page. Try again later")
        raise DocumentError(f"{address.hostname} {cause} (HTTP {response.status}).", "http-error")
    disposition = Message()
    disposition["Content-Disposition"] = response.headers.get("Content-Disposition", "")
    path = PurePosixPath((disposition.get_filename() or unquote(address.path)).replace("\\", "/"))
    filename = (
        "".join(filter(str.isprintable, path.name))[-limits.NAME_CHARACTERS :] or address.hostname or ""
    )
    return Fetched(response.data, response.headers.get("Content-Type", ""), filename, response.url)
