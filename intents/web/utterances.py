from django import forms
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from engine import corpus
from engine.corpus import Span
from engine.results import Json
from engine.text import patterns
from intents import access
from intents.errors import Conflict, Refused
from intents.models import Domain, Intent, Role, Utterance
from intents.selectors import writing
from intents.services import spans, utterances, wording
from intents.web import writes

_PATTERNS_AT_ONCE = 200
_FIELDS: dict[str, forms.Field] = {
    "text": writes.text(),
    "test_only": writes.switch(),
    "previous_intent": writes.optional(),
}


@writes.write
def add(request: HttpRequest, pk: int) -> Json | None:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    return _add(request, intent.domain, intent)


@writes.write
def add_out_of_scope(request: HttpRequest, slug: str) -> Json | None:
    return _add(request, access.get_domain(request.user, slug, need=Role.EDITOR), None)


@writes.write
def save(request: HttpRequest, pk: int) -> None:
    utterance = access.get(request.user, Utterance, pk, need=Role.EDITOR)
    fields = writes.edited(request, utterance, _FIELDS)
    (utterances.reword if "text" in fields else utterances.update)(utterance, by=request.user, **fields)


@writes.write
def tag(request: HttpRequest, pk: int) -> None:
    utterance = access.get(request.user, Utterance, pk, need=Role.EDITOR)
    start, end = (forms.IntegerField(min_value=0).clean(request.POST.get(edge)) for edge in ("start", "end"))
    shown = request.POST.get("was", "")
    if not writes.same(shown, utterance.text):
        raise Conflict(f"Nothing was tagged, because this now reads “{utterance}”. Reload the page.")
    # The offsets count in the text as the browser showed it, whose spacing may differ.
    for selected in spans.follow(shown, utterance.text, [Span(start, end, "")]):
        start, end = selected.start, selected.end
    utterances.tag(utterance, start=start, end=end, slot=request.POST.get("slot", ""), by=request.user)


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    utterance = access.get(request.user, Utterance, pk, need=Role.EDITOR)
    return writes.undoable(utterances.delete(utterance, by=request.user))


def _add(request: HttpRequest, domain: Domain, intent: Intent | None) -> Json | None:
    """With `suggest`, known values are tagged, but for the `declined`. `literal` expands no pattern."""
    desk, where = writing.Desk(domain, intent), intent or "Out of scope"
    typed = _expanded(desk, utterances.split(request.POST.get("text", "")), "literal" in request.POST)
    if not typed:
        return {"message": f"{where} already has every way to say that."}
    clash = None
    if "suggest" in request.POST:
        typed = desk.tagged(typed, request.POST.getlist("declined"))
        clash = desk.clash(typed[0].text) if len(typed) == 1 else None
    added = utterances.add_all(domain, intent, typed=typed, by=request.user)
    if not added.new:
        return {"message": f"{where} already has {pluralize(added.repeated, 'that,those')}."}
    if len(typed) == 1:
        # A quick typist presses Enter before the warning shows.
        repeats = (
            clash and clash.same and f"Added, though {clash.where} already has {wording.quoted(clash.text)}."
        )
        return writes.undoable(added.change, repeats) if repeats else None
    skipped = f" Skipped {added.repeated:,} that it already had." if added.repeated else ""
    message = f"Added {added.new:,} utterance{pluralize(added.new)} to {where}.{skipped}"
    return writes.undoable(added.change, message)


def _expanded(desk: writing.Desk, lines: list[str], literal: bool) -> list[corpus.Utterance]:
    expanding = set() if literal else set(filter(patterns.is_pattern, lines))
    if len(expanding) > _PATTERNS_AT_ONCE:
        raise Refused(f"At most {_PATTERNS_AT_ONCE} patterns can be added at once. Paste them in parts.")
    typed = []
    for line in lines:
        try:
            typed += desk.sample(desk.pattern(line)) if line in expanding else [utterances.read(line)]
        except patterns.PatternError as error:
            raise Refused(f"{wording.quoted(line)}: {error}", error.code) from error
    return typed
