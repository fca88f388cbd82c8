"""Reads a filter, and which utterances are selected, from a request."""

import re

from django.http import QueryDict

from intents.errors import Refused
from intents.models import Domain
from intents.selectors import search
from intents.services.bulk import Selection

_MOST_PICKED = 1_000  # far more than a page shows


def filter_from(values: QueryDict) -> search.Filter:
    return search.Filter(*(values.get(key, "").strip()[:200] for key in ("q", "intent", "only", "slot")))


def selection_from(domain: Domain, values: QueryDict) -> Selection:
    """All that match if `all` is ticked, otherwise the `ids`."""
    if "all" in values:
        return Selection(domain, filter_from(values), number(values.get("total", "")))
    ids = {number(one) for one in values.get("ids", "").split(",")[:_MOST_PICKED] if one}
    return Selection(domain, ids, len(ids))


def number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Refused("The selection could not be read. Reload the page and select again.")
    return int(text)
