"""Chooses the utterances that the parser trains on."""

from dataclasses import dataclass

from engine.corpus import Corpus, Reply, Span, Utterance
from engine.text import placeholders, tokens


@dataclass(frozen=True)
class Examples:
    by_intent: dict[str, list[Utterance]]  # only intents that have some
    out_of_scope: list[Utterance]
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
    return Examples(by_intent, _trainable(corpus.out_of_scope), notes)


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
