"""Which machine a request came from, for the lock-out and for rate limits."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


def address(request: HttpRequest) -> str | None:
    """Behind the proxy, the address that it added: whatever stands before that is the client's own claim."""
    claims = [request.META.get("REMOTE_ADDR", "")]
    if settings.SECURE_PROXY_SSL_HEADER:
        claims.insert(0, request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip())
    for claim in claims:
        try:
            found = ip_address(claim)
        except ValueError:
            continue
        if isinstance(found, IPv6Address):  # one subscriber has a whole /64
            return str(found.ipv4_mapped or IPv6Network((int(found), 64), strict=False).network_address)
        return str(found)
    return None


def is_local(request: HttpRequest) -> bool:
    """Whether a link to the address that it used is of no use on another computer."""
    return request.get_host().startswith(("localhost", "127.", "[::1]"))
