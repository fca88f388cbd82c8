"""The Slot types pages."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from engine.results import Json
from engine.text import tokens
from intents import access
from intents.errors import StaleWrite
from intents.models import Role, Row, Slot, SlotType
from intents.selectors import corpus
from intents.services import slot_types
from intents.web import writes
from intents.web.pages import domain_page, paged, searched

_FIELDS: dict[str, forms.Field] = {"name": writes.text(), "closed": writes.switch(), "pattern": writes.text()}
_VALUE_FIELDS: dict[str, forms.Field] = {"name": writes.text(), "synonyms": writes.text()}
_OPENNESS = {"false": "Also accept other values", "true": "Only these values"}


@dataclass(frozen=True)
class _Value:
    """An entry of a list, as its controls hold it."""

    number: int
    name: str
    synonyms: str


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    page = paged(request, domain.slot_types.order_by("name"))
    users = defaultdict(list)
    for slot in Slot.objects.filter(intent__domain=domain, type__in=[row.name for row in page]):
        users[slot.type].append(slot)
    rows = [(row, len(users[row.name])) for row in page]
    return domain_page(request, domain, "slot_types/index.html", page=page, rows=rows)


@login_required
def show(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    slot_type = access.get(request.user, SlotType, pk, within=slug)
    domain, words, trial = slot_type.domain, searched(request, "filter"), searched(request, "try")
    wanted = tokens.fold(words)
    numbers = [
        number
        for number, (name, synonyms) in enumerate(slot_type.values)
        if not wanted or any(wanted in tokens.fold(word) for word in (name, *synonyms))
    ]
    page = paged(request, numbers[::-1])  # the newest first, below the box that adds them
    return domain_page(
        request,
        domain,
        "slot_types/slot_type.html",
        slot_type=slot_type,
        page=page,
        values=[_value(slot_type, number) for number in page],
        words=words,
        trial=trial,
        found=_tried(slot_type, trial) if trial else [],
        openness=_OPENNESS,
        slots=Slot.objects.filter(intent__domain=domain, type=slot_type.name).select_related("intent"),
    )


@writes.write
def add(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    slot_type = slot_types.add(domain, name=request.POST.get("name", ""), by=request.user)
    return {"location": reverse("slot-type", args=[slug, slot_type.pk]), "focus": f"new-value-{slot_type.pk}"}


@writes.write
def save(request: HttpRequest, pk: int) -> Json:
    slot_type = access.get(request.user, SlotType, pk, need=Role.EDITOR)
    fields = writes.edited(request, slot_type, _FIELDS)
    return writes.undoable(slot_types.update(slot_type, by=request.user, **fields))


@writes.write
def delete(request: HttpRequest, pk: int) -> Json:
    slot_type = access.get(request.user, SlotType, pk, need=Role.EDITOR)
    change = slot_types.delete(slot_type, by=request.user)
    return {**writes.undoable(change), "location": reverse("slot-types", args=[slot_type.domain.slug])}


@writes.write
def add_values(request: HttpRequest, pk: int) -> Json:
    slot_type = access.get(request.user, SlotType, pk, need=Role.EDITOR)
    change = slot_types.add_values(slot_type, lines=request.POST.get("text", ""), by=request.user)
    return writes.undoable(change) or {"message": "The list already has that."}


@writes.write
def save_value(request: HttpRequest, pk: int) -> Json:
    slot_type = access.get(request.user, SlotType, pk, need=Role.EDITOR)
    value = _addressed(request, slot_type)
    edited = writes.edited(request, cast(Row, value), _VALUE_FIELDS)
    synonyms = (
        slot_types.cells(edited["synonyms"]) if "synonyms" in edited else slot_type.values[value.number][1]
    )
    name = edited.get("name", value.name)
    return writes.undoable(
        slot_types.edit_value(slot_type, value.name, name=name, synonyms=synonyms, by=request.user)
    )


@writes.write
def delete_value(request: HttpRequest, pk: int) -> Json:
    slot_type = access.get(request.user, SlotType, pk, need=Role.EDITOR)
    name = _addressed(request, slot_type).name
    return writes.undoable(slot_types.delete_value(slot_type, name, by=request.user))


def _addressed(request: HttpRequest, slot_type: SlotType) -> _Value:
    for number, (name, _) in enumerate(slot_type.values):
        if name == request.GET.get("value"):
            return _value(slot_type, number)
    raise StaleWrite(slot_type)


def _value(slot_type: SlotType, number: int) -> _Value:
    name, synonyms = slot_type.values[number]
    return _Value(number, name, slot_types.as_line(synonyms))


def _tried(slot_type: SlotType, text: str) -> list[tuple[str, object]]:
    """What is found inside the text or else, as in an answer to the slot's question, what all of it means."""
    from engine.values.custom import Custom

    custom, any_day = Custom(corpus.slot_type(slot_type)), date.min
    if found := custom.find(text, any_day):
        return [(text[start:end], resolved) for start, end, resolved in found]
    resolved = custom.resolve(text, any_day)
    return [] if resolved is None else [(text, resolved)]
