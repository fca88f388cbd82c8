"""The one way that an intent's utterances and replies are grouped into examples.

Neighbours with the same values share an example, so both keep their order with no numbering. An
example gets a note only for what reading it back would otherwise get wrong.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import cycle, groupby
from typing import Any, NamedTuple

from engine.corpus import Intent, Reply, Utterance
from engine.formats import offsets
from engine.formats.draft import identity
from engine.formats.nlg_intents.wordings import STUDIO, unfill
from engine.formats.values import find
from engine.text import placeholders

Json = dict[str, Any]
Values = dict[str, str]


class _Wording(NamedTuple):
    reply: Reply
    values: Values  # one for each placeholder and each condition
    duplicate: bool


def examples(intent: Intent) -> list[Json]:
    declared = {slot.name for slot in intent.slots}
    trained = [utterance for utterance in intent.utterances if not utterance.test_only]
    waiting = deque(_wordings(intent, trained))
    stand_ins = _StandIns(list(waiting))
    written = []
    for (values, previous), run in groupby(trained, key=lambda u: (_first_values(u), u.previous_intent)):
        # Every example needs a reference text: the next replies if they fit, or else a repeated one.
        replies = _take(waiting, values, previous, declared)
        slots, replies = (values, replies) if replies else stand_ins.pick(values, previous)
        texts, reply_note = replies
        for note, same in groupby(run, key=partial(_utterance_note, slots=slots)):
            written.append(_example(slots, previous, [u.text for u in same], texts, note | reply_note))
            if texts != [""] or reply_note:  # the run's later examples repeat its first reply
                texts = texts[:1]
                if "repeats" not in reply_note:
                    reply_note = {"repeats": placeholders.escape(texts[0])}
    while waiting:
        values, previous = waiting[0].values, waiting[0].reply.previous_intent
        if replies := _take(waiting, values, previous, declared):
            written.append(_example(values, previous, [], *replies))
    return written


def _example(slots: Values, previous: str | None, patterns: list[str], texts: list[str], note: Json) -> Json:
    example: Json = {"slots": slots, "context": {"previous_intent": previous}}
    if patterns:
        example["pattern"] = patterns
    example["reference_text"] = texts
    if note:
        example[STUDIO] = note
    return example


def _first_values(utterance: Utterance) -> Values:
    values: Values = {}
    for slot, value in utterance.values:
        values.setdefault(slot, value)
    return values


def _utterance_note(utterance: Utterance, slots: Values) -> Json:
    note: Json = {"expanded_from": utterance.pattern} if utterance.pattern else {}
    if slots and find(utterance.text, slots.items()) != utterance.spans:
        note["slots"] = offsets.write_spans(utterance)
    return note


def _wordings(intent: Intent, trained: list[Utterance]) -> Iterator[_Wording]:
    """A placeholder without a sample borrows an utterance's value, or else shows its own name."""
    borrowed = {slot: value for utterance in reversed(trained) for slot, value in utterance.values}
    seen = set()
    for reply in intent.replies:
        samples = dict(reply.samples)
        values = {
            name: samples.get(name) or borrowed.get(name, name) for name in placeholders.names(reply.text)
        }
        yield _Wording(reply, values | dict(reply.conditions), identity(reply) in seen)
        seen.add(identity(reply))


def _take(
    waiting: deque[_Wording], values: Values, previous: str | None, declared: set[str]
) -> tuple[list[str], Json] | None:
    """The leading replies that belong under these values and can share one note."""
    texts: list[str] = []
    shared: Json = {}
    while waiting and (waiting[0].values, waiting[0].reply.previous_intent) == (values, previous):
        text = placeholders.fill(waiting[0].reply.text, values)
        note = _reply_note(waiting[0], text, values, declared)
        if texts and note != shared:
            break
        waiting.popleft()
        texts.append(text)
        shared = note
    return (texts, shared) if texts else None


def _reply_note(wording: _Wording, text: str, values: Values, declared: set[str]) -> Json:
    reply = wording.reply
    conditions = dict(reply.conditions)
    note: Json = {
        "conditions": list(conditions),
        "outcome": reply.outcome,
        "buttons": reply.buttons,
        "count": reply.count if reply.count > 1 else None,
        "duplicate": wording.duplicate,
    }
    note = {key: value for key, value in note.items() if value}
    spans = tuple(span for span in find(text, values.items()) if span.slot not in conditions)
    if not text.strip() or unfill(text, spans, declared) != (reply.text, reply.samples):
        note["wording"] = reply.text
        if reply.samples:
            note["samples"] = dict(reply.samples)
    return note


class _StandIns:
    """For patterns whose values no reply was sampled with: the reply that suits them best."""

    def __init__(self, wordings: list[_Wording]) -> None:
        self._by_need: dict[tuple[object, str | None], dict[frozenset[str], list[_Wording]]] = {}
        for wording in wordings:
            reply = wording.reply
            if reply.outcome != "failure" and reply.text.strip():
                need = (reply.conditions[0] if reply.conditions else None, reply.previous_intent)
                self._by_need.setdefault(need, {}).setdefault(frozenset(wording.values), []).append(wording)
        self._turns: dict[object, Iterator[_Wording]] = {}

    def pick(self, values: Values, previous: str | None) -> tuple[Values, tuple[list[str], Json]]:
        """The values, with a sample for each that the reply lacks, and the reply filled with them."""
        needs = ((condition, after) for condition in (*values.items(), None) for after in (previous, None))
        need = next((need for need in needs if need in self._by_need), None)
        if need is None:
            return values, ([""], {})
        given = frozenset(values)
        if (need, given) not in self._turns:
            choices = self._by_need[need]
            best = min(choices, key=lambda names: (len(names - given), -len(names)))
            self._turns[need, given] = cycle(choices[best])
        wording = next(self._turns[need, given])
        slots = values | {slot: value for slot, value in wording.values.items() if slot not in values}
        note: Json = {"repeats": wording.reply.text}
        if wording.reply.conditions:  # they still hold if someone edits this copy
            note["conditions"] = list(dict(wording.reply.conditions))
        return slots, ([placeholders.fill(wording.reply.text, slots)], note)
