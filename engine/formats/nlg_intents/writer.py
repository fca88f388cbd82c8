"""Writing the domain and its intents. Equal corpora give equal bytes."""

from dataclasses import asdict
from typing import Any

import orjson

from engine.corpus import Behaviour, Corpus, Intent, Slot, SlotType, Utterance
from engine.formats import collector, offsets
from engine.formats.nlg_intents import layout
from engine.formats.nlg_intents.wordings import STUDIO, STUDIO_FORMAT
from engine.text import placeholders

Json = dict[str, Any]


@collector.paused()
def write(corpus: Corpus) -> bytes:
    studio = _filled(
        behaviour=_behaviour(corpus.behaviour),
        slot_types=[_slot_type(slot_type) for slot_type in corpus.slot_types],
        out_of_scope=[_utterance(u) | _filled(test_only=u.test_only) for u in corpus.out_of_scope],
    )
    document = {
        "version": "1.0",
        "domain": corpus.name,
        "vocab_ref": None,
        "intents": [_intent(intent) for intent in corpus.intents],
        STUDIO: {"format": STUDIO_FORMAT, "language": corpus.language} | studio,
    }
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _filled(**fields: Any) -> Json:
    """Empty fields are left out, so that a simple domain is a simple file."""
    return {key: value for key, value in fields.items() if value}


def _behaviour(behaviour: Behaviour) -> Json:
    defaults = asdict(Behaviour())
    changed = {key: value for key, value in asdict(behaviour).items() if value != defaults[key]}
    for key, value in changed.items():
        if type(value) is int:  # 1 and 1.0 are one setting, and must be one spelling
            changed[key] = float(value)
    return changed | _filled(phrases=dict(behaviour.phrases))


def _slot_type(slot_type: SlotType) -> Json:
    values = [{"name": value.name} | _filled(synonyms=value.synonyms) for value in slot_type.values]
    return _filled(name=slot_type.name, values=values, closed=slot_type.closed, pattern=slot_type.pattern)


def _intent(intent: Intent) -> Json:
    retrieval = intent.retrieval
    test_only = [_utterance(u) | {"position": at} for at, u in enumerate(intent.utterances) if u.test_only]
    return {
        "id": intent.name,
        "description": intent.description,
        "dialogue_act": intent.dialogue_act,
        "slots": [_slot(slot) for slot in intent.slots],
        "context_requirements": intent.context_requirements,
        "retrieval": {
            "enabled": retrieval.enabled,
            "corpus_ref": retrieval.collection,
            "top_k": retrieval.top_k,
        },
        "examples": layout.examples(intent),
        STUDIO: {"exact": intent.exact}
        | _filled(
            action=intent.action,
            confirm=intent.confirm,
            only_after=intent.only_after,
            undeclared=_undeclared(intent),
            test_only=test_only,
        ),
    }


def _slot(slot: Slot) -> Json:
    studio = _filled(prompt=slot.prompt, remember=slot.remember, buttons=slot.buttons)
    return {"name": slot.name, "type": slot.type, "required": slot.required} | _filled(**{STUDIO: studio})


def _undeclared(intent: Intent) -> list[str]:
    used = {span.slot for utterance in intent.utterances for span in utterance.spans}
    for reply in intent.replies:
        used.update(placeholders.names(reply.text), dict(reply.conditions))
    return sorted(used - {slot.name for slot in intent.slots})


def _utterance(utterance: Utterance) -> Json:
    fields: Json = {"text": utterance.text}
    if utterance.previous_intent is not None:
        fields["previous_intent"] = utterance.previous_intent
    return fields | _filled(slots=offsets.write_spans(utterance), expanded_from=utterance.pattern)
