"""What sites ask of crawlers in their robots.txt (RFC 9309)."""

import time
from collections.abc import Collection
from urllib.parse import urljoin, urlsplit

from protego import Protego

from engine import addresses, limits
from engine.errors import DocumentError

_LONGEST_DELAY_SECONDS = 30


class Robots:
    def __init__(self, allowed_hosts: Collection[str]) -> None:
        self._allowed_hosts = allowed_hosts
        self._rules: dict[str, Protego] = {}
        self._last_request = float("-inf")

    def admit(self, url: str) -> None:
        """Returns once the site's crawl delay is over. DocumentError if the site wants no crawler there."""
        address, host = urljoin(url, "/robots.txt"), urlsplit(url).hostname
        if address not in self._rules:
            self._rules[address] = self._fetch(address)
        rules = self._rules[address]
        if not rules.can_fetch(url, addresses.USER_AGENT):
            raise DocumentError(f"The robots.txt of {host} asks programs not to read it.", "robots")
        delay = rules.crawl_delay(addresses.USER_AGENT) or 0
        if delay > _LONGEST_DELAY_SECONDS:
            message = (
                f"The robots.txt of {host} asks for {delay:g} seconds between pages. Add them one by one."
            )
            raise DocumentError(message, "robots")
        time.sleep(max(0, self._last_request + delay - time.monotonic()))
        self._last_request = time.monotonic()

    def _fetch(self, address: str) -> Protego:
        response = addresses.request(
            "GET", address, allowed_hosts=self._allowed_hosts, max_bytes=limits.MB, timeout_seconds=15
        )
        if (
            response.status >= 500
        ):  # the standard reads that as "keep out", and any other refusal as "no rules"
            message = f"The site's robots.txt could not be read (HTTP {response.status}). Try again later."
            raise DocumentError(message, "robots")
        return Protego.parse(response.data.decode("utf-8-sig", "replace") if response.status == 200 else "")
