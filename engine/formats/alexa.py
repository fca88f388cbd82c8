"""An Alexa skill's interaction model: one file a locale, such as `en-US.json`."""

import re
from dataclasses import replace
from typing import Any

from engine.corpus import Slot, base_language
from engine.formats import marks, slot_types
from engine.formats.builder import Builder
from engine.formats.draft import Draft
from engine.formats.file import File
from engine.formats.marks import Piece
from engine.formats.record import Record

_LOCALE = re.compile(r"(?<![A-Za-z])[a-z]{2}[-_][A-Z]{2}(?=\.\w+$)")
_GAP = re.compile(r"\{(?:([^{}|]+)\|)?\s*([^{}|\s]+)\s*\}")  # older skills write {value|slot}


def recognise(file: File) -> str | None:
    return "alexa" if "languageModel" in _model(file) else None


def _model(file: File) -> dict[str, Any]:
    model = file.json.get("interactionModel", file.json) if type(file.json) is dict else None
    return model if type(model) is dict else {}


def _language(file: File) -> str:
    return base_language(match[0]) if (match := _LOCALE.search(file.name)) else ""


def read_together(files: list[File], builder: Builder) -> None:
    chosen = next((file for file in files if _language(file) == builder.settings.language), files[0])
    for file in files:
        if file is not chosen:
            builder.leave(
                file.name, f"A domain has one locale, and {chosen.name} was read. Import this apart."
            )
    builder.state_language(_language(chosen))
    top = Record(_model(chosen), chosen.place, builder)
    model = top.child("languageModel")
    for record in model.children("types"):
        if kind := builder.slot_type(slot_types.plain_name(record.get("name", "")), record.where):
            for value in record.children("values"):
                name = value.child("name")
                kind.add(name.get("value", ""), name.texts("synonyms"))
    for record in model.children("intents"):
        if draft := record.intent("name"):
            _read_intent(record, draft)
    _read_dialog(top)


def _read_intent(record: Record, draft: Draft) -> None:
    builder = record.builder
    for slot in record.children("slots"):
        entity = slot.get("type", "")
        is_extended = slot_types.plain_name(entity) in builder.types
        kind = slot_types.plain_name(entity) if is_extended else slot_types.type_of(entity)
        builder.add_slot(draft, Slot(slot.get("name", ""), kind), slot.where)
        if slot.fields.get("samples"):
            builder.leave(slot.place("samples"), "Answers to a slot's question need no examples here.")
    for where, sample in record.placed_texts("samples"):
        builder.add_pieces(draft, list(marks.split(sample, _GAP, lambda gap: Piece(gap[1], gap[2]))), where)
    if not draft.is_fallback:
        needs = "replies" if draft.can_be_said else "utterances and replies"
        builder.todo(draft, record.where, f"Alexa or the skill's code handled it. Write its {needs}.")


def _read_dialog(top: Record) -> None:
    builder = top.builder
    prompts = {
        prompt.get("id", ""): [_wording(variation) for variation in prompt.children("variations")]
        for prompt in top.children("prompts")
    }
    unused = dict(prompts)
    for record in top.child("dialog").children("intents"):
        if not (draft := builder.drafts.get(record.get("name", ""))):
            record.skip("name", "The language model has no such intent. Add it there.")
            continue
        for slot in record.children("slots"):
            if (name := slot.get("name", "")) in draft.slots:
                key = slot.child("prompts").get("elicitation", "")
                unused.pop(key, None)
                draft.slots[name] = replace(
                    draft.slots[name],
                    required=slot.get("elicitationRequired", False),
                    prompt=builder.first_prompt(prompts.get(key, []), slot.where),
                )
            if slot.fields.get("validations") or slot.get("confirmationRequired", False):
                builder.todo(draft, slot.where, f"Alexa checked or confirmed {name!r}. Narrow its slot type.")
        if record.get("confirmationRequired", False):
            builder.todo(draft, record.where, "Alexa asked before acting. Add an action that asks first.")
    for key, wordings in unused.items():
        for text in wordings:
            builder.leave_wording(text, top.place(f"prompt {key!r}"), "It is no slot's question.")


def _wording(variation: Record) -> str:
    return marks.braced(marks.without_ssml(variation.get("value", "")))
