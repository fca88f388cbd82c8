"""An owner's settings for the share link and the widget."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from intents import history
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Domain, Role
from intents.models.sharing import Sharing, new_key
from intents.services import wording
from intents.services.validation import require_valid

MOST_ORIGINS = 50
# All that may stand in a Content-Security-Policy header.
_HOST = re.compile(r"(\*\.(?=.*\.))?[a-z0-9-]+(\.[a-z0-9-]+)*")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def public_address(url: str) -> str:
    """A source's address, for outsiders. Empty if it may hold a key, or is on the private network."""
    parts = urlsplit(url)
    private = {parts.hostname, parts.netloc} & {host.lower() for host in settings.FETCH_ALLOWED_HOSTS}
    return "" if private or parts.username or parts.query else url


def of(domain: Domain) -> Sharing:
    """Unsaved until an owner first changes it."""
    sharing = Sharing.objects.filter(domain=domain).first() or Sharing()
    sharing.domain = domain
    return sharing


def update(sharing: Sharing, *, by: Visitor, **fields: Any) -> Change | None:
    if "origins" in fields:
        fields["origins"] = list(dict.fromkeys(map(origin, fields["origins"])))
        if len(fields["origins"]) > MOST_ORIGINS:
            raise Refused(f"At most {MOST_ORIGINS} sites can be listed. Use *.example.com for many at once.")
    for name, value in fields.items():
        setattr(sharing, name, value)
    require_valid(sharing, *fields.keys() - {"origins"})
    return _save(sharing, by, _summary(fields))


def renew(sharing: Sharing, *, by: Visitor) -> Change | None:
    sharing.key = new_key()
    return _save(sharing, by, "Replaced the share link and the widget's code")


def origin(typed: str) -> str:
    """A site's address as browsers compare it, from any address on that site."""
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        host = (parts.hostname or "").encode("idna").decode()
        port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
        if parts.scheme in _DEFAULT_PORTS and _HOST.fullmatch(host):
            return f"{parts.scheme}://{host}{port}"
    except (KeyError, ValueError):
        pass
    raise Refused(f"{wording.quoted(typed)} is not a site's address. Write it like https://www.example.com.")


def _summary(fields: dict[str, Any]) -> str:
    for name, what in (("link_on", "share link"), ("widget_on", "widget")):
        if name in fields:
            return f"Turned the {what} {'on' if fields[name] else 'off'}"
    return "Changed the widget's sites" if "origins" in fields else "Changed the public chat's wording"


def _save(sharing: Sharing, by: Visitor, summary: str) -> Change | None:
    return history.save(sharing.domain, sharing, by=by, summary=summary, role=Role.OWNER)
