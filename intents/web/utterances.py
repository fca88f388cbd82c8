from django import forms
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from engine.corpus import Span
from engine.results import Json
from intents import access
from intents.errors import Conflict
from intents.models import Intent, Role, Utterance
from intents.services import spans, utterances
from intents.web import writes


@writes.write
def add(request: HttpRequest, pk: int) -> Json | None:
    intent = access.get(request.user, Intent, pk, need=Role.EDITOR)
    added = utterances.add(intent, lines=request.POST.get("text", ""), by=request.user)
    if not added.new:
        return {"message": f"{intent} already has {pluralize(added.repeated, 'that,those')}."}
    if added.new + added.repeated == 1:
        return None
    skipped = f" Skipped {added.repeated:,} that it already had." if added.repeated else ""
    message = f"Added {added.new:,} utterance{pluralize(added.new)} to {intent}.{skipped}"
    return writes.undoable(added.change, message)


@writes.write
def save(request: HttpRequest, pk: int) -> None:
    utterance = access.get(request.user, Utterance, pk, need=Role.EDITOR)
    utterances.reword(
        utterance, by=request.user, **writes.edited(request, utterance, {"text": writes.text()})
    )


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
