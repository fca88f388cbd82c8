"""Chooses the utterances that the parser trains on."""

from dataclasses import dataclass

import regex

from engine.corpus import Corpus, Reply, Span, Utterance
from engine.text import placeholders, tokens

_NAME_WORD = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{L}[\p{Ll}\p{Lo}\p{M}]*")
_SHORTEST_NAME = 3


@dataclass(frozen=True)
class Examples:
    by_intent: dict[str, list[Utterance]]  # only intents that have some
    out_of_scope: list[Utterance]
    list_values: list[tuple[str, str]]  # each slot with each value and synonym of its type
    notes: list[str]  # what was left out


def choose(corpus: Corpus) -> Examples:
    found = {intent.name: _trainable(intent.utterances) for intent in corpus.intents}
    notes = []
    if not any(found.values()):
        found = {
            intent.name: _trainable(tuple(map(_as_utterance, intent.replies))) for intent in corpus.intents
        }
        notes.append(
            "No intent has utterances, so the parser learnt from the replies. Add things people say."
        )
    if empty := [name for name, utterances in found.items() if not utterances]:
        notes.append(f"Skipped for having no utterances to train on: {', '.join(empty)}.")
    by_intent = {name: utterances for name, utterances in found.items() if utterances}
    out_of_scope = _trainable(corpus.out_of_scope)
    _add_names(by_intent, out_of_scope)
    return Examples(by_intent, out_of_scope, _list_values(corpus), notes)


def _add_names(by_intent: dict[str, list[Utterance]], out_of_scope: list[Utterance]) -> None:
    """A name such as `card_arrival` or `BookFlight` is the author's shortest example of the intent."""
    taken = {u.text.lower() for utterances in (*by_intent.values(), out_of_scope) for u in utterances}
    for name, utterances in by_intent.items():
        text = " ".join(_NAME_WORD.findall(name)).lower()
        if len(text) > _SHORTEST_NAME and text not in taken:
            utterances.append(Utterance(text))
            taken.add(text)


def _list_values(corpus: Corpus) -> list[tuple[str, str]]:
    lists = {slot_type.name: slot_type.values for slot_type in corpus.slot_types}
    typed = dict.fromkeys((slot.name, slot.type) for intent in corpus.intents for slot in intent.slots)
    return [
        (slot, text)
        for slot, type_name in typed
        for value in lists.get(type_name, ())
        for text in (value.name, *value.synonyms)
    ]


def _trainable(utterances: tuple[Utterance, ...]) -> list[Utterance]:
    return [u for u in utterances if not u.test_only and tokens.has_token(u.text)]


def _as_utterance(reply: Reply) -> Utterance:
    text, spans, samples = "", [], dict(reply.samples)
    for part in placeholders.parts(reply.text):
        said = samples.get(part.text, "") if part.is_placeholder else part.text
        if part.is_placeholder and said:
            spans.append(Span(len(text), len(text) + len(said), part.text))
        text += said
    return Utterance(text, tuple(spans))
