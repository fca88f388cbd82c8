"""Whether slots, their marks in utterances and their types agree."""

from collections.abc import Iterator

from engine.checks.finding import Flaw, all_utterances, check, quote
from engine.corpus import Corpus
from engine.text import placeholders
from engine.values import patterns


@check("invalid-span", "error")
def invalid_span(corpus: Corpus) -> Iterator[Flaw]:
    for intent, field, utterance in all_utterances(corpus):
        position = 0
        for span in utterance.spans:
            if not 0 <= span.start < span.end <= len(utterance.text):
                cause, fix = (
                    "does not cover any part of the text, or runs past its end",
                    "Mark the words again.",
                )
            elif span.start < position:
                cause, fix = "overlaps the mark before it", "Mark each word for one slot at most."
            else:
                position = span.end
                continue
            message = f"In {quote(utterance.text)}, the mark for {quote(span.slot)} {cause}."
            yield Flaw(intent, field, message, fix, utterance.text)


@check("invalid-pattern", "error")
def invalid_pattern(corpus: Corpus) -> Iterator[Flaw]:
    for slot_type in corpus.slot_types:
        if fault := patterns.fault(slot_type.pattern):
            cause, fix = fault
            message = f"The pattern of slot type {quote(slot_type.name)} {cause}."
            yield Flaw(None, "slot_types", message, fix, slot_type.name)


@check("undeclared-slot", "warning")
def undeclared_slot(corpus: Corpus) -> Iterator[Flaw]:
    for intent in corpus.intents:
        known = {slot.name for slot in intent.slots}
        for utterance in intent.utterances:
            for span in utterance.spans:
                if span.slot not in known:
                    known.add(span.slot)
                    yield Flaw(
                        intent.name,
                        "slots",
                        f"{quote(utterance.text)} marks {quote(span.slot)}, "
                        f"which is not a slot of {quote(intent.name)}.",
                        "Add that slot, or remove the mark.",
                        span.slot,
                    )


@check("unused-slot", "warning")
def unused_slot(corpus: Corpus) -> Iterator[Flaw]:
    """A required slot is asked for, and an action receives every slot that another intent remembered."""
    remembered = {slot.name for intent in corpus.intents for slot in intent.slots if slot.remember}
    for intent in corpus.intents:
        used = {span.slot for utterance in intent.utterances for span in utterance.spans}
        for reply in intent.replies:
            used.update(placeholders.names(reply.text), dict(reply.conditions))
        for slot in intent.slots:
            if not (slot.name in used or slot.required or (intent.action and slot.name in remembered)):
                yield Flaw(
                    intent.name,
                    "slots",
                    f"No utterance or reply of {quote(intent.name)} uses the slot {quote(slot.name)}.",
                    "Mark it in a few utterances, or delete it.",
                    slot.name,
                )
