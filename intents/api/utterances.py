from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status
from pydantic import Field

from engine import corpus, limits
from engine.results import Json
from intents import access
from intents.api.paging import Paging
from intents.api.shapes import Edit, Name, Out, Patch, unsent
from intents.errors import Conflict, Refused
from intents.models import Domain, Intent, Role, Utterance
from intents.services import annotating, utterances

router = Router(tags=["Utterances"])

Text = Annotated[str, Field(min_length=1, max_length=10 * limits.UTTERANCE_CHARACTERS)]  # tags do not count


class Tag(Edit):
    name: Name = Field(description="A slot that the intent lacks is added.")
    start: int = Field(description="In code points.")
    end: int = Field(description="Excluded.")
    value: str = unsent("If given, it must be the text between the two.")


class UtteranceSettings(Edit):
    slots: Annotated[list[Tag], Field(max_length=limits.UTTERANCE_CHARACTERS)] = unsent(
        "All of its tags. Without this field, “to [Goa](destination)” in the text tags a word."
    )
    test_only: bool = unsent("Whether it is kept out of training.")
    previous_intent: Name | None = unsent("What the conversation was about when it was said.")

    def tagged(self, text: str) -> corpus.Utterance:
        found = annotating.checked(text, (corpus.Span(tag.start, tag.end, tag.name) for tag in self.slots))
        for tag in self.slots:
            if "value" in tag.model_fields_set and tag.value != (there := text[tag.start : tag.end]):
                message = (
                    f"From {tag.start} to {tag.end} the text has “{there}”, not the value of {tag.name}."
                )
                raise Refused(f"{message} Count code points, not bytes.", "bad-span", field="slots")
        return found


class NewUtterance(UtteranceSettings):
    text: Text


class UtterancePatch(UtteranceSettings, Patch):
    text: Text = unsent("Without slots, the tags stay on their words.")


class TagOut(Out):
    name: str
    start: int
    end: int
    value: str


class UtteranceOut(Out):
    id: int
    revision: int
    intent: int | None = Field(description="Null for an out-of-scope example.")
    text: str
    slots: list[TagOut]
    test_only: bool
    previous_intent: str | None


@router.get("/intents/{id}/utterances", response=list[UtteranceOut], summary="List an intent’s utterances")
def list_utterances(
    request: HttpRequest, response: HttpResponse, id: int, paging: Query[Paging]
) -> list[Json]:
    intent = access.get(request.user, Intent, id)
    return list(map(_shown, paging.of(intent.domain.utterances.filter(intent=intent), request, response)))


@router.post("/intents/{id}/utterances", response={201: UtteranceOut}, summary="Add an utterance")
def add_utterance(request: HttpRequest, id: int, body: NewUtterance) -> Status[Json]:
    """To add many at once, import them."""
    intent = access.get(request.user, Intent, id, need=Role.EDITOR)
    return _add(request, intent.domain, intent, body)


@router.get("/domains/{slug}/out-of-scope", response=list[UtteranceOut], summary="List out-of-scope examples")
def list_examples(
    request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging]
) -> list[Json]:
    rows = access.get_domain(request.user, slug).utterances.filter(intent=None)
    return list(map(_shown, paging.of(rows, request, response)))


@router.post(
    "/domains/{slug}/out-of-scope", response={201: UtteranceOut}, summary="Add an out-of-scope example"
)
def add_example(request: HttpRequest, slug: str, body: NewUtterance) -> Status[Json]:
    return _add(request, access.get_domain(request.user, slug, need=Role.EDITOR), None, body)


@router.get("/utterances/{id}", response=UtteranceOut, summary="Read an utterance")
def get_utterance(request: HttpRequest, id: int) -> Json:
    return _shown(access.get(request.user, Utterance, id))


@router.patch("/utterances/{id}", response=UtteranceOut, summary="Change an utterance")
def change_utterance(request: HttpRequest, id: int, body: UtterancePatch) -> Json:
    utterance, by = access.get(request.user, Utterance, id, need=Role.EDITOR), request.user
    body.expect(utterance)
    with utterance.domain.locked():
        if "slots" in body.model_fields_set:
            annotating.rewrite(utterance, body.tagged(body.text or utterance.text), by=by)
        elif body.text:
            utterances.reword(utterance, text=body.text, by=by)
        utterances.update(utterance, by=by, **body.sent("text", "slots"))
    return _shown(utterance)


@router.delete("/utterances/{id}", response={204: None}, summary="Delete an utterance")
def delete_utterance(request: HttpRequest, id: int) -> Status[None]:
    utterances.delete(access.get(request.user, Utterance, id, need=Role.EDITOR), by=request.user)
    return Status(204, None)


def _add(request: HttpRequest, domain: Domain, intent: Intent | None, body: NewUtterance) -> Status[Json]:
    typed = body.tagged(body.text) if "slots" in body.model_fields_set else utterances.read(body.text)
    if typed.spans and not intent:
        raise Refused("An out-of-scope example has no slots to tag.", field="slots")
    with domain.locked():
        if not utterances.add_all(domain, intent, typed=[typed], by=request.user).new:
            raise Conflict(f"{intent or 'Out of scope'} already has that.", "repeated", field="text")
        added = domain.utterances.filter(intent=intent, text=typed.text).latest("pk")
        if settings := body.sent("text", "slots"):
            utterances.update(added, by=request.user, **settings)
    return Status(201, _shown(added))


def _shown(utterance: Utterance) -> Json:
    text = utterance.text
    return {
        "id": utterance.pk,
        "revision": utterance.version,
        "intent": utterance.intent_id,
        "text": text,
        "slots": [
            {"name": name, "start": start, "end": end, "value": text[start:end]}
            for start, end, name in utterance.spans
        ],
        "test_only": utterance.test_only,
        "previous_intent": utterance.previous_intent,
    }
