import zlib
from collections.abc import Collection, Mapping
from dataclasses import astuple
from datetime import datetime
from functools import cache
from typing import Any
from urllib.parse import quote

from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from engine import corpus, limits
from engine.text import placeholders
from intents.models import Domain, Reply, Row, Utterance
from intents.web.writes import shown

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
    value = shown(row, name)
    if kind == "input":
        value = " ".join(value.splitlines())
    if choices and value not in choices:
        choices = {**choices, value: value}
    return {
        **_control(context, row, name, label),
        "kind": kind,
        "value": value,
        "choices": list((choices or {}).items()),
        **options,
    }


@register.inclusion_tag("parts/chips.html", takes_context=True)
def chips(context: template.Context, row: Row, name: str, label: str, **options: Any) -> dict[str, Any]:
    """As `field`, for a list whose entries are added and removed one at a time."""
    return {**_control(context, row, name, label), "entries": getattr(row, name), **options}


def _control(context: template.Context, row: Row, name: str, label: str) -> dict[str, Any]:
    model = row._meta.model_name
    return {
        "id": f"{model}-{row.pk}-{quote(name)}",
        "url": reverse(f"save-{model}", args=[row.slug if isinstance(row, Domain) else row.pk]),
        "name": name,
        "label": label,
        "locked": not context["domain"].can_edit,
    }


@register.filter
def hue(slot: str) -> str:
    """From the name alone, so that a slot has one colour on every page."""
    return f"hue-{zlib.crc32(slot.encode()) % HUES}"


@register.filter
def tagged(value: object, slot: str) -> SafeString:
    return format_html('<mark class="{}" data-slot="{}">{}</mark>', hue(slot), slot, value)


@register.filter
def with_tags(utterance: Utterance | corpus.Utterance) -> SafeString:
    pieces, position = [], 0
    for start, end, slot in (
        utterance.spans if isinstance(utterance, Utterance) else map(astuple, utterance.spans)
    ):
        pieces += [escape(utterance.text[position:start]), tagged(utterance.text[start:end], slot)]
        position = end
    return mark_safe("".join([*pieces, escape(utterance.text[position:])]))


@register.filter
def placeholders_outside(reply: Reply, slots: Collection[str]) -> list[str]:
    return [name for name in dict.fromkeys(placeholders.names(reply.text)) if name not in slots]


@register.filter
def has_stray_brace(reply: Reply) -> bool:
    return placeholders.has_stray_brace(reply.text)


@register.filter
def placeholder_names(reply: Reply) -> list[str]:
    return list(dict.fromkeys(placeholders.names(reply.text)))


@register.filter
def condition_names(reply: Reply, slots: Collection[str]) -> list[str]:
    return list(dict.fromkeys([*slots, *dict(reply.conditions)]))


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


@register.inclusion_tag("parts/options_link.html", takes_context=True)
def options_link(context: template.Context, row: Row) -> dict[str, Any]:
    """Opens or closes a row's rarer settings. Only those of the row that the address names are drawn."""
    query, key = context["request"].GET.copy(), str(row._meta.model_name)
    is_open = query.pop(key, [""])[-1] == str(row.pk)
    if not is_open:
        query[key] = row.pk
    return {"query": query.urlencode(), "is_open": is_open, "row": row}


@register.filter
def megabytes(size: int) -> str:
    return f"{size // limits.MB}\N{NO-BREAK SPACE}MB"
