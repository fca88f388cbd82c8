from collections.abc import Iterable
from datetime import datetime

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from intents import access
from intents.models import Domain
from intents.selectors.diffs import Piece

register = template.Library()

_TAGS = {"removed": "del", "added": "ins"}


@register.simple_tag(takes_context=True)
def deleted_domains(context: template.Context) -> list[tuple[Domain, datetime]]:
    """Each with the moment until which it can be restored."""
    deleted = access.deleted_domains(context["request"].user)
    return [(domain, domain.deleted_at + access.RESTORABLE) for domain in deleted if domain.deleted_at]


@register.filter
def marked_up(pieces: Iterable[Piece]) -> SafeString:
    return mark_safe(
        "".join(
            format_html("<{0}>{1}</{0}>", _TAGS[kind], text) if kind in _TAGS else escape(text)
            for kind, text in pieces
        )
    )
