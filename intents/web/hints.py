"""What static/js/typing-hints.js shows under a box. These are POSTs for their length, and write nothing."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.template.loader import render_to_string

from engine import limits
from engine.results import Json
from engine.text import markup, patterns, placeholders
from intents import access
from intents.models import Intent, Role
from intents.selectors import writing
from intents.web import writes

_PREVIEWED = 5


@writes.write
def utterance(request: HttpRequest, pk: int) -> Json:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    return _about_utterance(request, writing.Desk(intent.domain, intent))


@writes.write
def out_of_scope(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    return _about_utterance(request, writing.Desk(domain, None))


@writes.write
def reply(request: HttpRequest, pk: int) -> Json:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    text = request.POST.get("text", "")[: limits.REPLY_CHARACTERS]
    names = dict.fromkeys(placeholders.names(text))
    if not names:
        return _shown()
    samples = intent.replies.filter(pk=_row(request) or 0).values_list("samples", flat=True).first()
    slots = set(intent.slots.values_list("name", flat=True))
    return _shown(
        preview=writing.Desk(intent.domain, intent).preview(text, samples or ()),
        unknown=[] if intent.action else [name for name in names if name not in slots],
    )


def _about_utterance(request: HttpRequest, desk: writing.Desk) -> Json:
    lines = [line.strip() for line in request.POST.get("text", "").splitlines() if line.strip()]
    row = _row(request)
    if not row and "literal" not in request.POST and (text := next(filter(patterns.is_pattern, lines), "")):
        try:
            pattern = desk.pattern(text)
        except patterns.PatternError as error:
            return _shown(is_pattern=True, fault=str(error))
        sample = desk.sample(pattern)
        count = f"{pattern.count:,}" if pattern.count < 10**12 else "over a trillion"
        return _shown(is_pattern=True, count=count, adds=len(sample), sample=sample[:_PREVIEWED])
    typed = markup.read(lines[0][: 2 * limits.UTTERANCE_CHARACTERS] if len(lines) == 1 else "")
    (spans,) = desk.suggestions([typed], request.POST.getlist("declined")) if not row else ([],)
    return _shown(
        clash=desk.clash(typed.text, replacing=row),
        suggested=[(typed.text[span.start : span.end], span.slot) for span in spans],
    )


def _row(request: HttpRequest) -> int | None:
    """The stored row that is being edited, if the text is not a new one."""
    row: int | None = forms.IntegerField(required=False, min_value=1, max_value=2**62).clean(
        request.POST.get("row")
    )
    return row


def _shown(**context: Any) -> Json:
    return {"html": render_to_string("editor/hints.html", context).strip()}
