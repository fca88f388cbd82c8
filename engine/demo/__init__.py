"""The demo domain: support for a fictional travel company. Its corpus and documents are model-written."""

from dataclasses import replace
from pathlib import Path

import yaml
from pydantic import TypeAdapter

from engine.corpus import Corpus, Document, Intent, Reply
from engine.demo.growing import grown
from engine.text import markup, placeholders

SOURCES = Path(__file__).with_name("sources")


def corpus(*, per_intent: int | None = None) -> Corpus:
    """With `per_intent`, each intent has that many utterances: written ones, then patterns' expansions."""
    # The base loader keeps every scalar as text, so an utterance such as `no` stays one.
    fields = yaml.load(Path(__file__).with_name("corpus.yaml").read_bytes(), yaml.CBaseLoader)
    fields["out_of_scope"] = [markup.read(text) for text in fields["out_of_scope"]]
    for intent in fields["intents"]:
        intent["utterances"] = [markup.read(text) for text in intent["utterances"]]
    written = TypeAdapter(Corpus).validate_python(fields)
    intents = (
        replace(intent, replies=tuple(_with_samples(reply, intent) for reply in intent.replies))
        for intent in written.intents
    )
    whole = replace(written, intents=tuple(intents))
    return whole if per_intent is None else grown(whole, per_intent)


def documents() -> list[Document]:
    from engine.documents import read_folder  # the corpus alone should not pay for the document readers

    found, errors = read_folder(SOURCES)
    if errors:
        raise errors[0]
    return found


def _with_samples(reply: Reply, intent: Intent) -> Reply:
    """Slots take the values of the fullest utterance; an action's results have samples of their own."""
    fullest = max(intent.utterances, key=lambda utterance: len(utterance.spans))
    values = dict(fullest.values + reply.samples)
    return replace(reply, samples=tuple((name, values[name]) for name in placeholders.names(reply.text)))
