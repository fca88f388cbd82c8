import zlib
from collections.abc import Collection, Mapping
from datetime import datetime
from functools import cache
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from engine import limits
from engine.text import placeholders
from intents.models import Domain, Reply, Row, Utterance
from intents.web.writes import as_text

register = template.Library()

HUES = 10  # the hue-N classes of editor.css


@register.simple_tag
@cache
def icon(name: str, css: str = "") -> str:
    return lucide(name, size=16, aria_hidden="true", **({"class": css} if css else {}))


@register.inclusion_tag("parts/field.html", takes_context=True)
def field(
    context: template.Context,
    row: Row,
    name: str,
    label: str,
    kind: str = "input",
    choices: Mapping[str, str] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """A control that saves one field of a row by itself, to the address named `save-<model>`."""
    model = row._meta.model_name
    value = as_text(getattr(row, name))
    if kind == "input":
        value = " ".join(value.splitlines())
    if choices and value not in choices:
        choices = {**choices, value: value}
    return {
        "id": f"{model}-{row.pk}-{name}",
        "url": reverse(f"save-{model}", args=[row.slug if isinstance(row, Domain) else row.pk]),
        "name": name,
        "label": label,
        "kind": kind,
        "value": value,
        "choices": list((choices or {}).items()),
        "locked": not context["domain"].can_edit,
        **options,
    }


@register.filter
def hue(slot: str) -> str:
    """From the name alone, so that a slot has one colour on every page."""
    return f"hue-{zlib.crc32(slot.encode()) % HUES}"


@register.filter
def tagged(value: object, slot: str) -> SafeString:
    return format_html('<mark class="{}" data-slot="{}">{}</mark>', hue(slot), slot, value)


@register.filter
def with_tags(utterance: Utterance) -> SafeString:
    pieces, position = [], 0
    for start, end, slot in utterance.spans:
        pieces += [escape(utterance.text[position:start]), tagged(utterance.text[start:end], slot)]
        position = end
    return mark_safe("".join([*pieces, escape(utterance.text[position:])]))


@register.filter
def placeholders_outside(reply: Reply, slots: Collection[str]) -> list[str]:
    return [name for name in dict.fromkeys(placeholders.names(reply.text)) if name not in slots]


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def ago(moment: datetime) -> SafeString:
    recent = (timezone.now() - moment).total_seconds() < 60
    words = "just now" if recent else naturaltime(moment).split(",")[0].removesuffix(" ago") + " ago"
    exact = f"{moment:%Y-%m-%d %H:%M %Z}"
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), exact, words)


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, key: str, number: int) -> str:
    """This address, with one of its lists at another page."""
    query = context["request"].GET.copy()
    query[key or "page"] = number
    return f"?{query.urlencode()}"


@register.filter
def megabytes(size: int) -> str:
    return f"{size // limits.MB}\N{NO-BREAK SPACE}MB"
